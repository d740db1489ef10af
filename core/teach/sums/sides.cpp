#include "core/teach/sums/sides.h"

#include "core/answer/expression.h"
#include "core/answer/number_words.h"

#include <QStringList>

#include <algorithm>

namespace pal::sums {
namespace {

using enum Token::Kind;

constexpr qsizetype maxUnitLength = 16;

/// "2 1/2"
bool mixedAt(const Tokens& at, qsizetype index) {
    const auto size = [&](qsizetype place) { return std::pair(at(place).text.size(), at(place).text); };
    return at(index).isWhole() && at.fractionAt(index + 1) && at(index + 1).isWhole() && !at(index + 1).money &&
           size(index + 1) < size(index + 3);
}

/// The token after a remark in brackets, such as "(for the first 3 days)"; `open` if none starts there.
qsizetype pastRemark(const Tokens& at, qsizetype open) {
    if (at(open).kind != Open || at(open + 1).kind != Word) {
        return open;
    }
    qsizetype end = open + 1;
    while (end < open + maxUnitLength && (at(end).kind == Word || at(end).kind == Number || at(end).is(Stop, ", '"))) {
        ++end;
    }
    return at(end).kind == Close ? end + 1 : open;
}

qsizetype pastUnit(const Tokens& at, qsizetype first) {
    qsizetype end = first;
    while (end < first + maxUnitLength) {
        const bool isWord =
            at(end).kind == Word && !at(end).isWord("and or so but then because since if is are was were "
                                                    "which thus therefore while when will has have");
        const qsizetype next =
            isWord || (at(end).isOperator("/") && at(end + 1).kind == Word) ? end + 1 : pastRemark(at, end);
        if (next == end) {
            break;
        }
        end = next;
    }
    return end;
}

/// Reads from `at`, and leaves that where the next side may start.
Side readSide(const Tokens& tokens, qsizetype& at) {
    Side side{&tokens};
    std::vector<std::size_t> opened;
    std::size_t whole = 0; // Items up to the last operand.
    for (bool wantsOperand = true;;) {
        const Token& token = tokens(at);
        const bool negates = token.isOperator("-") && tokens(at + 1).glued && !tokens(at + 1).isOperator("-");
        const bool multiplies = token.glued && tokens(at - 1).kind != Word &&
                                (token.kind == Open || (token.kind == Number && tokens(at - 1).kind == Close));
        const bool takesOperand = wantsOperand || multiplies || mixedAt(tokens, at - 1);
        if (takesOperand ? token.kind == Number : token.kind == Close && !opened.empty()) {
            opened.resize(opened.size() - (token.kind == Close ? 1 : 0));
            side.end = pastUnit(tokens, at + 1);
            side.items.push_back({at, &token, {tokens.begin() + at + 1, tokens.begin() + side.end}});
            whole = side.items.size();
            wantsOperand = false;
            at = side.end;
        } else if (takesOperand ? token.kind == Open || negates : token.kind == Operator) {
            if (token.kind == Open) {
                opened.push_back(side.items.size());
            }
            side.items.push_back({at++, &token});
            wantsOperand = true;
        } else {
            break;
        }
    }
    side.items.resize(whole);
    std::erase_if(opened, [&](std::size_t open) { return open >= whole; });
    if (!opened.empty()) { // As in "(3 * 4 = 12)".
        side.items.erase(side.items.begin(), side.items.begin() + static_cast<qsizetype>(opened.back()) + 1);
    }
    return side;
}

struct Reading {
    bool percents = true;
    bool scales = true;
    bool fractions = true;
};

QString arithmeticOf(const Side& side, Reading reading) {
    const Tokens& at = *side.tokens;
    std::string text;
    qsizetype closeAfter = -1;
    for (const Item& item : side.items) {
        const Token& token = *item.token;
        const bool followsOperand = !text.empty() && std::string_view("+-*/^(").find(text.back()) == std::string::npos;
        if (token.kind != Number) {
            text += token.kind == Open ? "(" : token.kind == Close ? ")" : token.text == "of" ? "*" : token.text;
            continue;
        }
        if (followsOperand) {
            text += item.index < closeAfter ? '+' : '*';
        }
        const bool mixed = mixedAt(at, item.index);
        const bool divisor =
            reading.fractions && text.ends_with('/') && !at(item.index - 1).glued && at.fractionAt(item.index);
        if (closeAfter < item.index && (mixed || divisor)) {
            text += '(';
            closeAfter = item.index + (mixed ? 3 : 2);
        }
        // In "1/2 million" and "1/2%", the factor belongs to the whole fraction.
        const bool endsFraction = at.fractionAt(item.index - 2) && item.index - 2 >= side.first() &&
                                  at(item.index - 2).text.size() == 1 && token.text.size() == 1;
        const long scale = reading.scales ? item.scale() : 1;
        const std::string factor = reading.percents && token.percent ? "/100"
                                   : scale > 1                       ? '*' + std::to_string(scale)
                                                                     : "";
        if (item.index == closeAfter) {
            text += token.text + ')' + factor;
        } else {
            text += factor.empty() || endsFraction ? token.text + factor : '(' + token.text + factor + ')';
        }
    }
    return QString::fromStdString(text);
}

} // namespace

long Item::scale() const {
    if (unit.empty() || !unit[0].isWord("k dozen dozens hundred thousand million billion trillion")) {
        return 1;
    }
    const QString word = unit[0].text == "k" ? "thousand" : unit[0].text == "dozens" ? "dozen" : unit[0].text.c_str();
    return answer::parseNumberWords("one " + word).value_or(1).get_num().get_si();
}

bool Side::isLone() const {
    const std::size_t sign = items[0].token->kind == Operator ? 1 : 0;
    const bool bracketed = items.size() == 3 && items[0].token->kind == Open;
    return bracketed || items.size() == sign + 1 || (items.size() == sign + 4 && mixedAt(*tokens, items[sign].index));
}

bool Side::has(bool Token::* flag) const {
    return std::ranges::any_of(items, [&](const Item& item) { return item.token->*flag; });
}

bool Side::hasOperator(std::string_view list) const {
    return std::any_of(items.begin() + 1, items.end(), [&](const Item& item) { return item.token->isOperator(list); });
}

Side Side::lead() const {
    const std::size_t sign = items[0].token->kind == Operator ? 1 : 0;
    const qsizetype number = items[sign].index;
    const std::size_t size = sign + (mixedAt(*tokens, number) ? 4 : tokens->fractionAt(number) ? 3 : 1);
    if (size >= items.size() || items[sign].token->kind != Number) {
        return *this;
    }
    return {tokens, {items.begin(), items.begin() + static_cast<qsizetype>(size)}, items[size].index};
}

std::vector<mpq_class> Side::values() const {
    std::vector<mpq_class> found;
    QStringList tried;
    for (const Reading reading : {Reading{}, {.percents = false}, {.scales = false}, {.fractions = false}}) {
        if (const QString arithmetic = arithmeticOf(*this, reading); !tried.contains(arithmetic)) {
            tried << arithmetic;
            const auto value = answer::calculate(arithmetic);
            if (!value) {
                return {};
            }
            found.push_back(*value);
        }
    }
    return found;
}

QString Side::text() const {
    QString text;
    const Token* previous = nullptr;
    for (const Item& item : items) {
        const Token& token = *item.token;
        const QString own = QString::fromStdString(token.text);
        if (token.kind == Number) {
            text += previous != nullptr && previous->kind == Number ? " " : "";
            text += token.spelled ? "half" : token.grouped ? groupedDigits(own) : own;
            text += token.percent ? "%" : item.scale() > 1 ? ' ' + QString::fromStdString(item.unit[0].text) : "";
        } else if (token.kind != Operator) {
            text += token.kind == Open ? '(' : ')';
        } else if (previous == nullptr || previous->kind == Operator || previous->kind == Open || own == "^" ||
                   tokens->fractionAt(item.index - 1)) {
            text += own;
        } else {
            text += ' ' + (own == "*" ? "×" : own == "/" ? "÷" : own == "-" ? "−" : own) + ' ';
        }
        previous = &token;
    }
    return text;
}

std::vector<Side> readSides(const Tokens& tokens) {
    std::vector<Side> sides;
    for (qsizetype at = 0; at < std::ssize(tokens);) {
        const qsizetype from = at;
        if (Side side = readSide(tokens, at); !side.items.empty()) {
            sides.push_back(std::move(side));
        }
        at = std::max(at, from + 1);
    }
    return sides;
}

QString groupedDigits(QString number) {
    const qsizetype point = number.indexOf('.');
    for (qsizetype at = (point < 0 ? number.size() : point) - 3; at > (number.startsWith('-') ? 1 : 0); at -= 3) {
        number.insert(at, ',');
    }
    return number;
}

} // namespace pal::sums
