// Times programs with and without hints. Standard input is what `palwb eval --out` wrote; the result is one JSON
// object.

#include "core/explain/hints.h"
#include "core/explain/what_if.h"
#include "core/sandbox/sandbox.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <thread>

namespace {

using namespace pal;

struct Row {
    QString question;
    QString program;
};

enum class Mode : std::uint8_t { Plain, Tree, Hints, Traced };

/// Milliseconds a row, with every core at work as in a data set run.
double timeRows(Sandbox& sandbox, const QList<Row>& rows, Mode mode) {
    QElapsedTimer clock;
    clock.start();
    std::atomic<qsizetype> next = 0;
    const auto work = [&] {
        for (qsizetype at = next++; at < rows.size(); at = next++) {
            const Execution run =
                sandbox.runAndWait({rows[at].program.toStdString(), {}, mode == Mode::Traced, {}, mode != Mode::Plain});
            if (mode >= Mode::Hints) {
                findHints(rows[at].question, rows[at].program, run);
            }
        }
    };
    std::vector<std::jthread> threads(std::thread::hardware_concurrency());
    std::ranges::generate(threads, [&] { return std::jthread(work); });
    threads.clear();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6 / static_cast<double>(rows.size());
}

double median(QList<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace

int main(int count, char** arguments) {
    const QCoreApplication application(count, arguments);
    QList<Row> rows;
    for (std::string line; std::getline(std::cin, line);) {
        const auto json = QJsonDocument::fromJson(QByteArray::fromStdString(line));
        rows.append({json["question"].toString(), json["attempts"][0]["program"].toString()});
    }
    if (rows.isEmpty()) {
        return 2;
    }
    Sandbox sandbox;
    QMap<QString, QList<double>> times;
    constexpr int rounds = 5;
    for (int round = 0; round < rounds; ++round) {
        times["plain"] << timeRows(sandbox, rows, Mode::Plain);
        times["with the tree"] << timeRows(sandbox, rows, Mode::Tree);
        times["with hints"] << timeRows(sandbox, rows, Mode::Hints);
        times["with hints from a trace"] << timeRows(sandbox, rows, Mode::Traced);
    }
    for (const auto& [question, program] : std::as_const(rows)) {
        const Execution run = sandbox.runAndWait({.program = program.toStdString(), .syntax = true});
        QElapsedTimer clock;
        clock.start();
        for (const Link& link : findLinks(question, program, run).mid(0, 1)) {
            static_cast<void>(vary(question, program, {{link, 7}}));
        }
        times["links and one what-if"] << static_cast<double>(clock.nsecsElapsed()) / 1e6;
    }
    QJsonObject result{{"links and one what-if, slowest", std::ranges::max(times["links and one what-if"])}};
    for (const auto& [name, all] : times.asKeyValueRange()) {
        result[name] = median(all);
    }
    std::cout << QJsonDocument(result).toJson().toStdString();
}
