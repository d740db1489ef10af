#include "core/explain/what_if.h"

#include "core/explain/reading/evidence.h"
#include "core/sandbox/sandbox.h"

#include <QObject>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace pal {
namespace {

using Form = Use::Form;

/// Past this, a double no longer holds every digit.
constexpr double maxValue = 1e15;

QString digitsOf(double value) {
    return QString::number(value == 0 ? 0 : value, 'g', 15);
}

/// As a numerator and a small denominator, if there is one.
std::pair<double, double> asFraction(double value) {
    constexpr int maxDenominator = 1000;
    for (int below = 1; below <= maxDenominator; ++below) {
        if (explain::same(value * below, std::round(value * below))) {
            return {std::round(value * below), below};
        }
    }
    return {value, 1};
}

/// A third is written 1/3, since no digits hold it.
QString exactly(double value) {
    const auto [above, below] = asFraction(value);
    return explain::isWhole(1e6 / below) ? digitsOf(value) : digitsOf(above) + '/' + digitsOf(below);
}

double numberFor(const Use& use, double value) {
    switch (use.form) {
    case Form::Reciprocal:
        return use.factor / value;
    case Form::Numerator:
        return asFraction(value).first;
    case Form::Denominator:
        return asFraction(value).second;
    default:
        return use.offset + use.factor * value;
    }
}

Result<> check(const Change& change) {
    const auto& [link, value] = change;
    if (link.uses.isEmpty()) {
        return failure(QObject::tr("“%1” is not linked: no number in the program stands for it.").arg(link.text));
    }
    if (!(std::abs(value) < maxValue)) {
        return failure(QObject::tr("The new value must have at most 15 digits before the point."));
    }
    for (const Use& use : link.uses) {
        const QString line = QString::number(use.line);
        if (use.form == Form::Folded) {
            return failure(
                QObject::tr("“%1” is not linked: the model worked it into the number on line %2 in its head.")
                    .arg(link.text, line),
                use.line);
        }
        if (use.form == Form::Reciprocal && value == 0) {
            return failure(QObject::tr("Line %2 divides to stand for “%1”, so that cannot be 0.").arg(link.text, line),
                           use.line);
        }
    }
    return {};
}

QString changedProgram(const QString& program, const QList<Change>& changes) {
    std::map<trace::Position, std::pair<int, QString>> numbers;
    for (const auto& [link, value] : changes) {
        for (const Use& use : link.uses) {
            numbers[{use.line, use.column}] = {use.endColumn, exactly(numberFor(use, value))};
        }
    }
    const trace::Source source(program.toStdString());
    std::string changed;
    trace::Position done{1, 0};
    for (const auto& [start, replacement] : numbers) {
        const auto& [endColumn, number] = replacement;
        changed += source.between(done, start);
        const bool inText = changed.ends_with('\'') || changed.ends_with('"');
        changed +=
            (!inText && (number.contains('/') || number.startsWith('-')) ? '(' + number + ')' : number).toStdString();
        done = {start.line, endColumn};
    }
    return QString::fromStdString(changed.append(source.between(done, {std::numeric_limits<int>::max(), 0})));
}

/// Signs and units stay, and a word gives way to digits.
QString changedWording(const Link& link, double value) {
    static const QRegularExpression parts(R"(^(\p{Sc} ?)?.*?( ?%| percent)?$)",
                                          QRegularExpression::DotMatchesEverythingOption);
    const auto kept = parts.match(link.text);
    const bool isMultiple = explain::among(link.text.toLower().toStdString(), "twice thrice double triple quadruple");
    return kept.captured(1) + exactly(value) + (isMultiple ? " times" : kept.captured(2));
}

} // namespace

Result<Variation> vary(const QString& question, const QString& program, QList<Change> changes) {
    std::ranges::sort(changes, std::greater(), [](const Change& change) { return change.link.start; });
    QString changed = question;
    qsizetype done = -1;
    for (const Change& change : std::as_const(changes)) {
        if (const Result<> possible = check(change); !possible) {
            return tl::unexpected(possible.error());
        }
        if (std::exchange(done, change.link.start) == change.link.start) {
            return failure(QObject::tr("“%1” is changed twice.").arg(change.link.text));
        }
        changed.replace(change.link.start, change.link.length, changedWording(change.link, change.value));
    }
    return Variation{changed, changedProgram(program, changes)};
}

Result<double> readValue(const QString& text) {
    if (const auto value = explain::numberIn(text)) {
        return *value;
    }
    return failure(QObject::tr("“%1” is not a number.").arg(text));
}

Result<QList<double>> sweepValues(double from, double to, double step) {
    if (!(from < to && std::abs(from) < maxValue && std::abs(to) < maxValue && step >= 0)) {
        return failure(QObject::tr("A sweep goes from a lower number to a higher one, in steps above 0."));
    }
    constexpr double usualSteps = 50;
    if (step == 0) {
        step = (to - from) / usualSteps;
        step = explain::isWhole(from) && explain::isWhole(to) && to - from > 1 ? std::ceil(step) : step;
    }
    const double steps = std::ceil((to - from) / step - 1e-9);
    if (steps >= maxSweepPoints) {
        return failure(QObject::tr("A sweep has at most %1 points. Take larger steps.").arg(maxSweepPoints));
    }
    QList<double> values;
    for (int at = 0; at < steps; ++at) {
        values.append(digitsOf(from + at * step).toDouble());
    }
    return values << to;
}

std::pair<double, double> usualRange(const Link& link) {
    if (link.text.endsWith('%') && link.value <= 100) {
        return {0, 100};
    }
    const double most = std::min(2 * std::abs(link.value), maxValue - 1);
    return link.value < 0                 ? std::pair(-most, 0.0)
           : explain::isWhole(link.value) ? std::pair(std::min(link.value, 1.0), std::max(most, 10.0))
                                          : std::pair(0.0, most);
}

QCoro::Task<Result<QList<SweepPoint>>> sweep(Sweep plan, Sandbox& sandbox, std::stop_token stop) {
    if (const Result<> linked = check({plan.link, 1}); !linked) {
        co_return tl::unexpected(linked.error());
    }
    QList<SweepPoint> points;
    for (const double value : std::as_const(plan.values)) {
        SweepPoint point{value};
        const Change change{plan.link, value};
        if (const Result<> possible = check(change); possible) {
            const Job job{changedProgram(plan.program, {change}).toStdString(), plan.environment};
            point.execution = co_await sandbox.run(job, stop);
            point.answer = explain::numberIn(point.execution.answer.value_or(""));
        } else {
            point.execution = Execution::failed(Outcome::NoProgram, "NoProgram", possible.error().message);
        }
        if (stop.stop_requested()) {
            break;
        }
        points.append(point);
        plan.onPoint(point);
    }
    co_return points;
}

} // namespace pal
