#include "core/eval/causes.h"

#include "core/answer/date.h"
#include "core/answer/number.h"

#include <cmath>

namespace pal {
namespace {

bool isAbout(double a, double b) {
    return std::abs(a - b) <= 1e-6 * std::max(std::abs(a), std::abs(b));
}

/// Whether one is the other, rounded or cut to a few decimal places.
bool isRounded(double a, double b) {
    for (const double scale : {1, 10, 100}) {
        for (const auto& [exact, rounded] : {std::pair(a * scale, b * scale), std::pair(b * scale, a * scale)}) {
            if (isAbout(std::floor(exact), rounded) || isAbout(std::ceil(exact), rounded)) {
                return true;
            }
        }
    }
    return false;
}

const char* numberMiss(const mpq_class& answer, const mpq_class& target) {
    const mpq_class gap = abs(answer - target);
    if (answer::isNear(answer, -target)) {
        return "sign";
    }
    if (answer::isNear(gap, 1)) {
        return "off_by_one";
    }
    const double ratio = target == 0 ? 0 : mpq_class(answer / target).get_d();
    const double factor = ratio <= 0 ? 0 : std::max(ratio, 1 / ratio);
    if (factor > 2 && isAbout(factor, std::pow(10, std::round(std::log10(factor))))) {
        return "power_of_ten";
    }
    if (gap < 1 && isRounded(answer.get_d(), target.get_d())) {
        return "rounding";
    }
    // Up to 60, for minutes and seconds. Beyond that a whole factor is mostly chance.
    if (factor > 1.5 && factor < 60.5 && isAbout(factor, std::round(factor))) {
        return "whole_factor";
    }
    if (answer < 0 && target >= 0) {
        return "negative";
    }
    if (target.get_den() == 1 && !answer::isWhole({answer})) {
        return "not_whole";
    }
    return answer > target ? "too_high" : "too_low";
}

const char* dateMiss(QDate answer, QDate target) {
    if (answer == target) {
        return "other";
    }
    if (std::abs(answer.daysTo(target)) == 1) {
        return "off_by_a_day";
    }
    if (answer == QDate(target.year(), target.day(), target.month())) {
        return "day_and_month";
    }
    return answer.month() == target.month() && answer.day() == target.day() ? "year" : "date";
}

} // namespace

QString causeOfFailure(const Execution& execution) {
    const QString outcome = outcomeName(execution.outcome);
    const bool typeTells = execution.error && (execution.outcome == Outcome::RuntimeError ||
                                               execution.error->type == Execution::sandboxError);
    constexpr qsizetype longestType = 60;
    return typeTells ? outcome + ':' + execution.error->type.left(longestType) : outcome;
}

QString causeOfMiss(const QString& answer, const QString& target, bool dayFirst) {
    const char* kind = "other";
    if (const auto number = answer::parseNumber(target)) {
        const auto given = answer::parseNumber(answer);
        kind = !given                                        ? "not_a_number"
               : answer::isNear(given->value, number->value) ? "unit"
                                                             : numberMiss(given->value, number->value);
    } else if (const auto date = answer::parseDate(target, dayFirst)) {
        const auto given = answer::parseDate(answer, dayFirst);
        kind = given ? dateMiss(given->day, date->day) : "not_a_date";
    }
    return QString("wrong:") + kind;
}

} // namespace pal
