#include "core/explain/reading/evidence.h"

#include "core/answer/number.h"
#include "core/trace/language.h"

#include <algorithm>
#include <cmath>

namespace pal::explain {

const Term* Operation::target() const {
    for (const Term* user : step->users) {
        const bool equates = user->calls("Eq") && user->inputs.size() == 2;
        if (const Term* named = equates ? user->inputs[user->inputs[0] == step ? 1 : 0] : user;
            named->op == Op::Variable) {
            return named;
        }
    }
    return nullptr;
}

Evidence::Evidence(const QString& questionText, const QString& program, const Execution& execution)
    : question(questionText), source(program.toStdString()),
      flow(syntaxOf(execution), source, execution.answerSource.toStdString()), ties(findTies(question, flow)),
      comparisons(readComparisons(question)), answerText(execution.answer.value_or("")), answer(numberIn(answerText)),
      m_tieOfTerm(flow.terms.size()) {
    std::ranges::stable_sort(ties, {}, &Tie::quantity);
    for (const Tie& tie : ties) {
        m_tieOfTerm[tie.number->index] = &tie;
    }
}

const Tie* Evidence::tieOf(const Term& number) const {
    return m_tieOfTerm[number.index];
}

std::span<const Tie> Evidence::tiesOf(const Quantity& quantity) const {
    return std::ranges::equal_range(ties, &quantity, {}, &Tie::quantity);
}

std::ptrdiff_t Evidence::spellingsOf(const Quantity& quantity) const {
    return std::ranges::count_if(tiesOf(quantity), [](const Tie& tie) { return tie.form != Use::Form::Denominator; });
}

bool Evidence::isSure(const Quantity& quantity) const {
    return spellingsOf(quantity) == 1 && std::ranges::count_if(question.quantities(), [&](const Quantity& other) {
                                             return other.value == quantity.value ||
                                                    same(other.value * quantity.value, 1);
                                         }) == 1;
}

bool Evidence::reachesAnswer(const Quantity& quantity) const {
    return std::ranges::any_of(tiesOf(quantity), [](const Tie& tie) { return tie.number->live; });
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

const Comparison* Evidence::comparisonOf(const Quantity& quantity) const {
    const auto found = std::ranges::find(comparisons, &quantity, &Comparison::quantity);
    return found == comparisons.end() ? nullptr : &*found;
}

std::vector<Operation> Evidence::operationsOn(const Quantity& quantity) const {
    constexpr std::size_t maxForms = 50;
    const auto completesShare = [&](const Term& other) {
        const Tie* tie = tieOf(other);
        return quantity.isPart() && other.op == Op::Number &&
               (tie == nullptr ? other.is(1) || other.is(100) : tie->quantity == &quantity);
    };
    std::vector<Operation> found;
    for (const Tie& tie : tiesOf(quantity)) {
        if (tie.form == Use::Form::Denominator || tie.form == Use::Form::Folded) {
            continue;
        }
        std::vector<const Term*> forms{tie.number};
        for (std::size_t at = 0; at < std::min(forms.size(), maxForms); ++at) {
            const Term* own = forms[at];
            for (const Term* user : own->users) {
                const Term* other = user->inputs.front() == own ? user->inputs.back() : user->inputs.front();
                if (user->op == Op::Variable || (user->isArithmetic() && completesShare(*other))) {
                    forms.push_back(user);
                } else if (user->live && user->isArithmetic()) {
                    const bool isInverse = tie.form == Use::Form::Reciprocal && own->value == tie.number->value;
                    const bool scales = user->isQuotient() || user->op == Op::Multiply;
                    found.push_back({user, own, other,
                                     !scales                           ? user->op
                                     : user->isQuotient() == isInverse ? Op::Multiply
                                                                       : Op::Divide});
                }
            }
        }
    }
    return found;
}

std::optional<double> Evidence::answerIfScaled(const Quantity& quantity, double times) const {
    std::vector<std::pair<const Term*, double>> numbers;
    for (const Tie& tie : tiesOf(quantity)) {
        if (tie.form != Use::Form::Linear) {
            return std::nullopt;
        }
        numbers.emplace_back(tie.number, tie.offset + tie.factor * quantity.value * times);
    }
    return flow.answerWith(numbers);
}

Pull Evidence::pullOf(const Quantity& quantity) const {
    Pull all;
    for (const Tie& tie : tiesOf(quantity)) {
        const Pull pull = flow.pullOf(*tie.number);
        const bool isPlain = tie.form == Use::Form::Linear;
        all.raises = all.raises || !isPlain || (tie.factor > 0 ? pull.raises : pull.lowers);
        all.lowers = all.lowers || !isPlain || (tie.factor > 0 ? pull.lowers : pull.raises);
    }
    return all;
}

const Term& Evidence::lastStep() const {
    const Term* step = &flow.answer->source();
    while (step->isRounding() || (step->calls("abs") && !step->inputs.empty())) {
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
    return execution.trace && isPython(*execution.trace) ? execution.trace->syntax()
           : execution.syntax                            ? *execution.syntax
                                                         : none;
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
