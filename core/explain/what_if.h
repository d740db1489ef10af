#pragma once

#include "core/base/result.h"
#include "core/explain/links.h"

#include <QCoroTask>

#include <functional>
#include <stop_token>

namespace pal {

class Sandbox;

struct Variation {
    QString question;
    QString program;
};

struct Change {
    Link link;
    double value = 0;
};

/// The question and its program with other values for some quantities, or why the program cannot follow one.
/// Always pass the texts that the links were found in: links found afresh could differ once two numbers are equal.
Result<Variation> vary(const QString& question, const QString& program, QList<Change> changes);

/// A new value as a user types it: "20", "$1,500", "15%", "2/3" or "a dozen".
Result<double> readValue(const QString& text);

constexpr int maxSweepPoints = 1000;

/// From `from` to `to`: in steps of `step`, or without one in whole steps if the ends are whole, about 50 at most.
Result<QList<double>> sweepValues(double from, double to, double step = 0);

/// A range worth sweeping, with the quantity's own value in it.
std::pair<double, double> usualRange(const Link& link);

struct SweepPoint {
    double value = 0;
    Execution execution;
    std::optional<double> answer; ///< If there is one, and it is a number.
};

struct Sweep {
    QString program;
    Environment environment;
    Link link;
    QList<double> values;
    std::function<void(const SweepPoint&)> onPoint = [](const SweepPoint&) {};
};

/// Runs the program for each value in turn. Once stopped, it gives the points so far.
QCoro::Task<Result<QList<SweepPoint>>> sweep(Sweep plan, Sandbox& sandbox, std::stop_token stop = {});

} // namespace pal
