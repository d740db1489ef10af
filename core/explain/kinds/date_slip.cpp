#include "core/explain/kinds/kinds.h"
#include "core/explain/reading/shifts.h"

#include <cmath>

namespace pal::explain {
namespace {

using Kind = Quantity::Kind;

QString described(double days) {
    const QString span =
        same(std::abs(days), 1) ? QObject::tr("1 day") : QObject::tr("%1 days").arg(shown(std::abs(days)));
    return days == 0 ? QObject::tr("nowhere")
                     : (days > 0 ? QObject::tr("%1 forward") : QObject::tr("%1 back")).arg(span);
}

/// Twelve months of 30 days make a year.
bool isAbout(double days, double wanted) {
    return std::abs(days - wanted) <= (std::abs(wanted) >= 28 ? std::max(2.0, std::abs(wanted) / 70) : 1e-9);
}

/// The day of the month that the program starts from, if the question gives it.
const Quantity* givenDay(const Term& start, const Evidence& evidence) {
    if (start.calls("strptime") && !start.inputs.empty() && start.inputs[0]->source().inputs.size() == 3) {
        const auto& parts = start.inputs[0]->source().inputs;
        const auto isGiven = [&](const Term* part) { return evidence.tieOf(*part) != nullptr; };
        return std::ranges::all_of(parts, isGiven) ? evidence.quantityOf(*parts[1]) : nullptr;
    }
    return start.calls("date datetime") && start.inputs.size() >= 3 ? evidence.quantityOf(*start.inputs[2]) : nullptr;
}

/// How far from today the question puts a date, where its sentence says so plainly.
std::optional<Shift> placeOf(const Quantity& day, const Question& question) {
    const Words sentence = question.sentenceAt(day.first);
    const auto shifts = shiftsIn(sentence, question);
    const auto isSpan = [](const Word& word) { return word.unit != nullptr; };
    if (shifts.empty() && hasAny(sentence, "today") && std::ranges::none_of(sentence, isSpan)) {
        return Shift{};
    }
    const bool isFromToday = shifts.size() == 1 && shifts[0].words.back().is("ago away yesterday tomorrow");
    return isFromToday && sentence.data() + sentence.size() <= question.asking().data() ? std::optional(shifts[0])
                                                                                        : std::nullopt;
}

std::optional<Finding> checkMoves(const DateRoute& route, const Evidence& evidence) {
    const Question& question = evidence.question;
    const auto asked = shiftsIn(question.asking(), question);
    if (asked.size() > 1 || (asked.empty() && !hasAny(question.asking(), "today"))) {
        return std::nullopt;
    }
    const double wanted = asked.empty() ? 0 : asked[0].days;
    double moved = 0;
    bool endsAsAsked = wanted == 0;
    for (const auto& [step, days] : route.moves) {
        moved += days;
        endsAsAsked = endsAsAsked || isAbout(moved, wanted);
    }
    const Quantity* day = givenDay(*route.start, evidence);
    day = day != nullptr && evidence.spellingsOf(*day) == 1 ? day : nullptr;
    const auto given = day == nullptr ? std::nullopt : placeOf(*day, question);
    if (given ? isAbout(moved, wanted - given->days) : endsAsAsked || (route.moves.empty() && day == nullptr)) {
        return std::nullopt;
    }
    if (given && given->days != 0) {
        return Finding{Strength::Strong, (route.moves.empty() ? route.start : route.moves.back().first)->line(),
                       QObject::tr("The date given is %1, so the one asked for is %2 from it, but the program goes %3.")
                           .arg(evidence.quote(given->words),
                                wanted == given->days ? QObject::tr("no distance") : described(wanted - given->days),
                                described(moved))};
    }
    return Finding{Strength::Strong, (route.moves.empty() ? route.start : route.moves.front().first)->line(),
                   QObject::tr("The question asks for %1, but the program goes %2.")
                       .arg(asked.empty() ? QObject::tr("today") : evidence.quote(asked[0].words),
                            described(given || route.moves.empty() ? moved : route.moves.front().second))};
}

std::optional<Finding> checkStart(const Term& start, const Evidence& evidence) {
    const Question& question = evidence.question;
    const auto& quantities = question.quantities();
    if (start.calls("today now") && std::ranges::count(quantities, Kind::Moment, &Quantity::kind) != 0) {
        return Finding{Strength::Strong, start.line(),
                       QObject::tr("%1 reads the computer's clock, but the question gives its own date.")
                           .arg(evidence.code(start))};
    }
    const Quantity* day = start.calls("date datetime") ? givenDay(start, evidence) : nullptr;
    const Quantity* month = day == nullptr ? nullptr : evidence.quantityOf(*start.inputs[1]);
    if (month == nullptr || std::abs(day->first - month->first) != 2 || day->value == month->value || day->value > 12 ||
        question.word(std::min(day->first, month->first) + 1).text != "/") {
        return std::nullopt;
    }
    const bool dayComesFirst =
        question.mentions("uk british britain europe european") || question.text().contains("DD/MM");
    if (dayComesFirst == (day < month)) {
        return std::nullopt;
    }
    return Finding{Strength::Strong, start.line(),
                   QObject::tr("%1 has the day and the month swapped.").arg(evidence.code(start))};
}

std::optional<Finding> checkSpan(const Term& number, const DateRoute& route, const Evidence& evidence) {
    const Question& question = evidence.question;
    const Quantity* quantity = evidence.quantityOf(number);
    const auto say = [&](const QString& message) { return Finding{Strength::Fair, number.line(), message}; };
    const auto standsFor = [&](const Quantity& span) {
        const bool isMonths = span.unit == unitNamed("month");
        return (isMonths || span.unit == unitNamed("year")) &&
               isAbout(*number.value, span.value * (isMonths ? 30.4 : 365.25));
    };
    if (number.name == "days" && quantity == nullptr &&
        (std::ranges::any_of(question.quantities(), standsFor) ||
         (number.is(30) || number.is(31) ? question.mentions("month") : number.is(365) && question.mentions("year")))) {
        return say(
            QObject::tr("Months and years differ in length, so %1 days may miss the date.").arg(shown(*number.value)));
    }
    if (number.name == "hours" && !isWhole(*number.value / 24) && route.start->calls("date") &&
        number.users[0]->calls("timedelta")) {
        return say(QObject::tr("A `date` has no hours, so part of these %1 is dropped.").arg(shown(*number.value)));
    }
    if (quantity != nullptr && quantity->kind == Kind::Ordinal && question.word(quantity->last + 1).content &&
        among(number.name, "days weeks months years") && !question.mentions("anniversary birthday")) {
        return say(QObject::tr("The %1 comes %2 steps after the first, not %3.")
                       .arg(evidence.quote(*quantity), shown(quantity->value - 1), shown(quantity->value)));
    }
    return std::nullopt;
}

std::optional<Finding> checkFormat(const Evidence& evidence) {
    const Term& last = evidence.lastStep();
    if (!last.calls("strftime") || last.inputs.empty() || last.inputs.back()->source().node->kind != "Constant") {
        return std::nullopt;
    }
    const std::string_view format = last.inputs.back()->source().node->text;
    const QString request = evidence.question.textOf(evidence.question.asking());
    for (const auto& [asked, wanted] : {std::pair("MM/DD/YYYY", "%m/%d/%Y"), std::pair("DD/MM/YYYY", "%d/%m/%Y"),
                                        std::pair("YYYY-MM-DD", "%Y-%m-%d")}) {
        if (request.contains(asked) && format.find(wanted) == std::string_view::npos) {
            return Finding{Strength::Strong, last.line(),
                           QObject::tr("The question asks for %1, which is written `%2`.").arg(asked, wanted)};
        }
    }
    return std::nullopt;
}

} // namespace

Findings dateSlip(const Evidence& evidence) {
    const auto route = routeTo(*evidence.flow.answer);
    if (!route) {
        return {};
    }
    std::vector all{checkStart(*route->start, evidence), checkMoves(*route, evidence), checkFormat(evidence)};
    for (const Term& term : evidence.flow.terms) {
        if (term.op == Op::Number && term.live && !term.name.empty() && !term.users.empty()) {
            all.push_back(checkSpan(term, *route, evidence));
        }
    }
    return gathered(all);
}

} // namespace pal::explain
