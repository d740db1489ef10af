#include "core/answer/number.h"

#include "core/answer/expression.h"
#include "core/answer/number_words.h"
#include "core/answer/plain_text.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace pal::answer {
namespace {

constexpr qsizetype maxLength = 100'000;
constexpr int maxExponent = 100'000;

constexpr auto currency = R"((?:(?:US|[ACR])?\p{Sc}|(?:Rs\.?|USD|EUR|GBP|INR)(?= ?\d)))";
constexpr auto timesTen = R"( ?[x×*·] ?10(?:\^|\*\*))";
constexpr auto scales = "hundred|thousand|million|billion|trillion|dozen";

mpq_class powerOfTen(int exponent) {
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, std::abs(exponent));
    return exponent < 0 ? mpq_class(1, power) : mpq_class(power);
}

/// Digits with their group and decimal marks. In 1,234 the comma groups, and in 1.234 the point is decimal.
std::optional<mpq_class> parseDecimal(const QString& text) {
    static const QRegularExpression forms[] = {
        QRegularExpression(R"(^(\d*+|[1-9]\d{0,2}(?:[,'_ ]\d{3})++|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*+))?$)"),
        QRegularExpression(R"(^(\d++|[1-9]\d{0,2}(?:[.' ]\d{3})++),(\d++)$)"),
        QRegularExpression(R"(^([1-9]\d{0,2}(?:\.\d{3}){2,}+)$)"),
    };
    for (const QRegularExpression& form : forms) {
        if (const auto parts = form.match(text); parts.hasMatch()) {
            std::string digits = (parts.captured(1) + parts.captured(2)).toStdString();
            std::erase_if(digits, [](char c) { return c < '0' || c > '9'; });
            if (!digits.empty()) {
                return mpq_class(mpz_class(digits, 10) * powerOfTen(-static_cast<int>(parts.capturedLength(2))));
            }
        }
    }
    return std::nullopt;
}

std::optional<mpq_class> parseScientific(const QString& text) {
    static const QRegularExpression form(QString(R"(^([\d.,'_ ]+?)(?:[eE]|%1)\(?([-+]?\d{1,6})\)?$)").arg(timesTen));
    const auto parts = form.match(text);
    if (!parts.hasMatch()) {
        return parseDecimal(text);
    }
    const auto mantissa = parseDecimal(parts.captured(1));
    const int exponent = parts.captured(2).toInt();
    if (!mantissa || std::abs(exponent) > maxExponent) {
        return std::nullopt;
    }
    return mpq_class(*mantissa * powerOfTen(exponent));
}

std::optional<mpq_class> parseFraction(const QString& text) {
    static const QRegularExpression form(R"(^(?:(\d+)(?: +| and )(?=\d+/\d+$))?([\d.,]+) ?/ ?([\d.,]+)$)");
    const auto parts = form.match(text);
    if (!parts.hasMatch()) {
        return parseScientific(text);
    }
    const auto above = parseDecimal(parts.captured(2));
    const auto below = parseDecimal(parts.captured(3));
    if (!above || !below || *below == 0) {
        return std::nullopt;
    }
    return mpq_class(parseDecimal(parts.captured(1)).value_or(0) + *above / *below);
}

std::optional<mpq_class> parseMagnitude(const QString& text) {
    static const QRegularExpression scaled(QString(R"(^(.*\d)(?: ?((?i)%1)|(k))$)").arg(scales));
    const auto parts = scaled.match(text);
    if (!parts.hasMatch()) {
        return text.isEmpty() || !text[0].isLetter() ? parseFraction(text) : parseNumberWords(text);
    }
    const auto count = parseFraction(parts.captured(1));
    const auto scale = parseNumberWords("one " + (parts.capturedLength(3) > 0 ? "thousand" : parts.captured(2)));
    return count && scale ? std::optional<mpq_class>(*count * *scale) : std::nullopt;
}

QString unitWord(const QString& spelling) {
    static const QHash<QString, QString> names{
        {"$", "dollar"},      {"us$", "dollar"},     {"usd", "dollar"},   {"€", "euro"},        {"eur", "euro"},
        {"£", "pound"},       {"gbp", "pound"},      {"lb", "pound"},     {"¥", "yen"},         {"₹", "rupee"},
        {"r", "rupee"},       {"inr", "rupee"},      {"¢", "cent"},       {"%", "percent"},     {"°", "degree"},
        {"sec", "second"},    {"s", "second"},       {"min", "minute"},   {"h", "hour"},        {"hr", "hour"},
        {"yr", "year"},       {"m", "meter"},        {"km", "kilometer"}, {"cm", "centimeter"}, {"mm", "millimeter"},
        {"kg", "kilogram"},   {"g", "gram"},         {"l", "liter"},      {"ml", "milliliter"}, {"ft", "foot"},
        {"feet", "foot"},     {"inche", "inch"},     {"oz", "ounce"},     {"mi", "mile"},       {"mph", "mile"},
        {"kph", "kilometer"}, {"kmph", "kilometer"}, {"buck", "dollar"}};
    QString word = spelling.toLower().remove('.');
    word.chop(word.size() > 1 && word.endsWith('s') && word != "ms" ? 1 : 0);
    if (word.endsWith("tre")) {
        word.replace(word.size() - 2, 2, "er");
    }
    return names.value(word, word);
}

/// What Python's repr() puts around a number: Decimal('1.5'), Fraction(1, 3), np.int64(7).
QString unwrapped(const QString& text) {
    static const QRegularExpression call(R"(^(?:\w+\.)?(?:Decimal|Fraction|Rational|Integer|Float|u?int\d+|float\d+))"
                                         R"(\('?([-+\w.]+)'?(?:, (\d+))?\)$|^\(([-\d.e]+)[-+]0j\)$)");
    const auto parts = text.endsWith(')') ? call.match(text) : QRegularExpressionMatch();
    if (!parts.hasMatch()) {
        return text;
    }
    return parts.captured(1) + parts.captured(3) + (parts.capturedLength(2) > 0 ? '/' + parts.captured(2) : "");
}

std::optional<Number> parseSigned(const QString& text) {
    static const QRegularExpression form(
        QString(R"(^([-+] ?|(?i:minus|negative) )?(%1)? ?(-)?(.+?) ?(%|°[CF]?|\p{Sc})?$)").arg(currency));
    const auto parts = form.match(text);
    const bool negative = parts.capturedLength(1) > 0 && !text.startsWith('+');
    if (!parts.hasMatch() || (parts.capturedLength(1) > 0 && parts.capturedLength(3) > 0)) {
        return std::nullopt;
    }
    const auto magnitude = parseMagnitude(parts.captured(4));
    if (!magnitude) {
        return std::nullopt;
    }
    Number number{negative || parts.capturedLength(3) > 0 ? mpq_class(-*magnitude) : *magnitude};
    for (const int sign : {2, 5}) {
        if (parts.capturedLength(sign) > 0) {
            number.unit += unitWord(parts.captured(sign));
        }
    }
    return number;
}

std::optional<Number> parseWithUnit(const QString& text) {
    // Lower-case words or a short acronym, so that "5 Main Street" stays text. Joined to the digits, x is a variable.
    static const QRegularExpression form(
        R"(^(.*?(?:\d(?=[a-z]{2}|[mghs]$)|\S ))((?:[a-z]{2,}|[mghslL]|[A-Z][A-Za-z]{1,2}|[ap]\.m)\.?)"
        R"((?:(?: per |[ /])[a-z]+)?(?:\^[23])?)$)");
    static const QRegularExpression noUnit(QString(R"(\b(?:or|and|not|is|to|plus|minus|times|squared|cubed|pi|half|)"
                                                   R"(thirds?|quarters?|[a-z]+ths|factorial|below|(?:%1)s?)\b)")
                                               .arg(scales));
    static const QRegularExpression words(R"((?: per |/).*|[ ^])");
    constexpr qsizetype maxWithUnit = 200;
    // The shortest unit first, since "two hundred miles" must not be 2.
    for (qsizetype from = text.size() > maxWithUnit ? 0 : text.size() - 1; from > 0; --from) {
        if (!text[from].isLetter() || text[from - 1].isLetter()) {
            continue;
        }
        const QString unit = text.mid(from);
        auto number =
            form.match((text[from - 1] == ' ' ? "1 " : "1") + unit).capturedView(2) == unit && !unit.contains(noUnit)
                ? parseSigned(text.left(from).trimmed())
                : std::nullopt;
        if (number) {
            for (const QString& word : unit.split(words, Qt::SkipEmptyParts)) {
                number->unit += unitWord(word);
            }
            number->unitInWords = true;
            return number;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Number> parseNumber(const QString& text) {
    if (text.size() > maxLength) {
        return std::nullopt;
    }
    const QString plain = unwrapped(plainDigits(text).simplified());
    if (auto number = parseSigned(plain)) {
        return number;
    }
    if (const auto value = evaluate(plain)) {
        return Number{*value};
    }
    return parseWithUnit(plain);
}

QString numberPattern() {
    return QString(R"((?:(?<![\w)%])[-+])?(?:%1 ?-?)?(?<![\w.])(?:\d++(?:[.,'_]\d++| \d{3}\b(?![.,]?\d{4}))*+|\.\d++))"
                   R"((?:(?:[eE]|%2)[-+]?\d++)?(?:(?: +| and )\d+/\d+|/\d++(?:[.,]\d++)*+)?(?: (?:%3)\b|k\b)?(?: ?%)?)")
        .arg(currency, timesTen, scales);
}

bool isNear(const mpq_class& a, const mpq_class& b) {
    return abs(a - b) * 1000 < 1;
}

bool isWhole(const Number& number) {
    // Floats stray from a whole number by far less than answers may differ.
    const mpq_class size = abs(number.value);
    const mpz_class nearest(size + mpq_class(1, 2));
    return abs(size - nearest) * 1'000'000'000 < 1;
}

bool unitsAgree(const Number& a, const Number& b) {
    // In the spelling of a unit's words, which drop a last s.
    static const QStringList up{"profit", "gain", "increase", "surplu"};
    static const QStringList down{"los", "decrease", "deficit"};
    const auto goes = [](const Number& number, const QStringList& way) {
        return std::ranges::any_of(number.unit, [&](const QString& word) { return way.contains(word); });
    };
    const auto holds = [](const Number& outer, const Number& inner) {
        return std::ranges::all_of(inner.unit, [&](const QString& word) {
            return outer.unit.contains(word) || up.contains(word) || down.contains(word);
        });
    };
    return (holds(a, b) || holds(b, a)) && !(goes(a, up) && goes(b, down)) && !(goes(a, down) && goes(b, up));
}

QString toText(const mpq_class& value) {
    constexpr int decimals = 6;
    const mpq_class scaled = abs(value) * powerOfTen(decimals);
    QString text = QString::fromStdString(mpz_class(scaled + mpq_class(1, 2)).get_str());
    text = text.rightJustified(decimals + 1, '0');
    text.insert(text.size() - decimals, '.');
    while (text.endsWith('0')) {
        text.chop(1);
    }
    text.chop(text.endsWith('.') ? 1 : 0);
    constexpr qsizetype endLength = 30;
    if (text.size() > 2 * endLength) {
        text = text.left(endLength) + u'…' + text.right(endLength);
    }
    return value < 0 && text != "0" ? '-' + text : text;
}

} // namespace pal::answer
