#include "core/explain/reading/evidence.h"

#include "core/answer/number.h"
#include "core/trace/trace.h"

#include <algorithm>
#include <cmath>

namespace pal::explain {

Evidence::Evidence(const QString& questionText, const QString& program, const Execution& execution)
    : question(questionText), source(program.toStdString()),
      flow(syntaxOf(execution), source, execution.answerSource.toStdString()), ties(findTies(question, flow)),
      answerText(execution.answer.value_or("")), answer(numberIn(answerText)) {}

const Tie* Evidence::tieOf(const Term& number) const {
    const auto found = std::ranges::find(ties, &number, &Tie::number);
    return found == ties.end() ? nullptr : &*found;
}

bool Evidence::isTied(const Quantity& quantity) const {
    return std::ranges::count(ties, &quantity, &Tie::quantity) != 0;
}

bool Evidence::reachesAnswer(const Quantity& quantity) const {
    return std::ranges::any_of(ties, [&](const Tie& tie) { return tie.quantity == &quantity && tie.number->live; });
}

const Quantity* Evidence::quantityOf(const Term& term) const {
    const Term& written = term.source();
    const bool isFraction = written.op == Op::Divide && written.inputs[1]->op == Op::Number;
    const Tie* tie = tieOf(isFraction ? written.inputs[0]->source() : written);
    if (tie == nullptr) {
        return nullptr;
    }
    return (isFraction ? tie->quantity->isPart() && written.is(tie->quantity->part()) : tie->isDirect()) ? tie->quantity
                                                                                                         : nullptr;
}

const Term& Evidence::lastStep() const {
    const Term* step = &flow.answer->source();
    while (step->calls("int float round abs str simplify ceil floor") && !step->inputs.empty()) {
        step = &step->inputs[0]->source();
    }
    return *step;
}

int Evidence::answerLine() const {
    return std::max(1, lastStep().line());
}

QString Evidence::code(const Term& term) const {
    constexpr qsizetype room = 60;
    const std::string_view text = term.op == Op::Variable ? term.name : source.between(term.start, term.end);
    const QString whole = QString::fromUtf8(text.data(), std::ssize(text)).simplified();
    return '`' + (whole.size() > room ? whole.left(room) + u'…' : whole) + '`';
}

QString Evidence::quote(const Quantity& quantity) const {
    return u'“' + question.phraseOf(quantity) + u'”';
}

QString Evidence::quote(Words words) const {
    return u'“' + question.textOf(words) + u'”';
}

const trace::Node& syntaxOf(const Execution& execution) {
    static const trace::Node none;
    return execution.trace ? execution.trace->syntax() : execution.syntax ? *execution.syntax : none;
}

std::optional<double> numberIn(const QString& answer) {
    constexpr qsizetype maxLength = 200;
    bool isPlain = false;
    if (const double value = answer.toDouble(&isPlain); isPlain) {
        return std::isfinite(value) ? std::optional(value) : std::nullopt;
    }
    const auto number = answer.size() > maxLength ? std::nullopt : answer::parseNumber(answer);
    return number && abs(number->value) < 1e300 ? std::optional(number->value.get_d()) : std::nullopt;
}

QString shown(double value) {
    return std::abs(value) < 1e-4 && value != 0 ? QString::number(value, 'g', 3) : answer::toText(value);
}

} // namespace pal::explain
