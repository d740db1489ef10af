#include "core/explain/reading/shifts.h"

#include <algorithm>

namespace pal::explain {
namespace {

std::optional<double> daysIn(std::string_view stem) {
    constexpr double secondsInDay = 86'400;
    const Unit* unit = unitNamed(stem);
    if (unit == nullptr || unit->dimension > Dimension::Calendar) {
        return std::nullopt;
    }
    return unit->dimension == Dimension::Clock ? unit->size / secondsInDay : unit->size;
}

/// The shift whose unit, or whose only word, stands at this place.
std::optional<Shift> shiftAt(int at, const Question& question) {
    const Word& word = question.word(at);
    if (word.is("tomorrow yesterday")) {
        return Shift{word.stem == "tomorrow" ? 1.0 : -1.0, question.between(at, at + 1)};
    }
    const auto days = daysIn(word.stem);
    if (!days) {
        return std::nullopt;
    }
    const auto count = std::ranges::find(question.quantities(), at - 1, &Quantity::last);
    const bool isCounted = count != question.quantities().end();
    const int first = isCounted ? count->first : at - 1;
    const double size = *days * (isCounted ? count->value : 1);
    const Word& next = question.word(at + 1);
    if (next.is("ago before earlier later after from away")) {
        return Shift{next.is("ago before earlier") ? -size : size, question.between(first, at + 2)};
    }
    if (question.word(first - 1).text == "in" || (question.word(first).is("next last") && next.text != "of")) {
        return Shift{question.word(first).text == "last" ? -size : size, question.between(first, at + 1)};
    }
    return std::nullopt;
}

/// The days of `timedelta(weeks=2)` and its like.
std::optional<double> daysOf(const Term& span) {
    const auto keywords = span.node->all("keywords");
    if (!span.calls("timedelta relativedelta") || keywords.size() > span.inputs.size()) {
        return std::nullopt;
    }
    const std::size_t unnamed = span.inputs.size() - keywords.size();
    double days = 0;
    for (std::size_t at = 0; at < span.inputs.size(); ++at) {
        // In the singular, a keyword sets a part of the date instead.
        const std::string_view name =
            at >= unnamed ? keywords[at - unnamed]->text : std::string_view(at == 0 ? "days" : "");
        const auto size = name.ends_with('s') ? daysIn(name.substr(0, name.size() - 1)) : std::nullopt;
        if (!size || !span.inputs[at]->value) {
            return std::nullopt;
        }
        days += *size * *span.inputs[at]->value;
    }
    return days;
}

} // namespace

std::vector<Shift> shiftsIn(Words words, const Question& question) {
    std::vector<Shift> shifts;
    for (const Word& word : words) {
        const auto shift = shiftAt(question.indexOf(word), question);
        if (!shift) {
            continue;
        }
        if (!shifts.empty() && shifts.back().words.end() == shift->words.begin()) {
            shifts.back() = {shifts.back().days + shift->days, Words(shifts.back().words.begin(), shift->words.end())};
        } else {
            shifts.push_back(*shift);
        }
    }
    return shifts;
}

std::optional<DateRoute> routeTo(const Term& answer) {
    const Term* at = &answer.source();
    while (!at->inputs.empty() && (at->calls("strftime isoformat str") || at->node->kind == "Attribute")) {
        at = &at->inputs[0]->source();
    }
    DateRoute route;
    for (; at->isSum(); at = &at->inputs[0]->source()) {
        const auto days = daysOf(at->inputs[1]->source());
        if (!days) {
            return std::nullopt;
        }
        route.moves.emplace_back(at, at->op == Op::Add ? *days : -*days);
    }
    route.start = at;
    return !route.moves.empty() || at->calls("date datetime strptime today now") ? std::optional(route) : std::nullopt;
}

} // namespace pal::explain
