#include "core/trace/repr.h"
#include "tests/sandbox/running.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include <random>

using namespace pal;
using namespace pal::test;

namespace {

/// The variables after each step, as "depth name = repr". A "?" stands for any value.
using Expected = std::vector<std::vector<std::string_view>>;

/// The recorder leaves out a Resume step in which nothing happened. Stops at any other difference.
Expected matchSteps(const trace::Trace& trace, const QJsonArray& steps, const std::vector<std::string>& texts) {
    Expected expected;
    for (const auto& each : steps) {
        const QJsonArray step = each.toArray();
        const auto kind = static_cast<trace::StepKind>(step[2].toInt());
        if (expected.size() == trace.size()) {
            return {};
        }
        const trace::StepMark mark = trace.mark(expected.size());
        if (step[0] == static_cast<int>(mark.line) && step[1] == static_cast<int>(mark.depth) && kind == mark.kind()) {
            auto& variables = expected.emplace_back();
            for (qsizetype at = 3; at < step.size(); ++at) {
                variables.emplace_back(texts[static_cast<std::size_t>(step[at].toInt())]);
            }
            std::ranges::sort(variables);
        } else if (kind != trace::StepKind::Resume) {
            break;
        }
    }
    return expected;
}

std::string firstDifference(const trace::Cursor& cursor, const std::vector<std::string_view>& expected) {
    std::vector<std::string> replayed;
    const auto& frames = cursor.state().frames();
    for (std::size_t depth = 0; depth < frames.size(); ++depth) {
        for (const auto [name, value] : frames[depth].variables) {
            replayed.push_back(std::to_string(depth) + ' ' + std::string(cursor.trace().name(name)) + " = " +
                               repr(cursor, value, 1 << 24));
        }
    }
    std::ranges::sort(replayed);
    const auto [ours, theirs] =
        std::ranges::mismatch(replayed, expected, [](std::string_view got, std::string_view want) {
            return got == want || (want.ends_with("= ?") && got.starts_with(want.substr(0, want.size() - 1)));
        });
    if (ours == replayed.end() && theirs == expected.end()) {
        return {};
    }
    const int line = cursor.trace().mark(cursor.step()).line;
    return "line " + std::to_string(line) + ": " + std::string(cursor.trace().source().line(line)) +
           "\nreplayed: " + (ours == replayed.end() ? "" : *ours) +
           "\nPython:   " + std::string(theirs == expected.end() ? "" : *theirs);
}

} // namespace

class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void showsWhatPlainPythonSees_data() {
        QTest::addColumn<QByteArray>("observed");
        // For a longer search: PAL_SEEDS="1000 500" is 500 programs from seed 1000.
        const QStringList seeds = qEnvironmentVariable("PAL_SEEDS", "0 40").split(' ');
        QProcess python;
        python.setEnvironment({"PYTHONHASHSEED=0"});
        python.start(PAL_PYTHON, QStringList{"-B", QFINDTESTDATA("random_programs.py")} + seeds);
        QVERIFY(python.waitForFinished(-1));
        QVERIFY2(python.exitCode() == 0, python.readAllStandardError().right(900));
        for (int seed = seeds.first().toInt(); python.canReadLine(); ++seed) {
            QTest::addRow("seed %d", seed) << python.readLine();
        }
    }

    void showsWhatPlainPythonSees() {
        QFETCH(QByteArray, observed);
        const QJsonObject seen = QJsonDocument::fromJson(observed).object();
        std::vector<std::string> texts;
        for (const auto& text : seen["texts"].toArray()) {
            texts.push_back(text.toString().toStdString());
        }
        const std::string program = seen["program"].toString().toStdString();
        const Execution execution = runTraced(program);
        QCOMPARE(summary(execution), "ok: 1");
        QCOMPARE(execution.output, run({program}).output);
        const trace::Trace& trace = *execution.trace;
        const Expected expected = matchSteps(trace, seen["steps"].toArray(), texts);
        QCOMPARE(expected.size(), trace.size());

        std::vector<std::size_t> order(trace.size());
        std::iota(order.begin(), order.end(), 0);
        trace::Cursor cursor(trace);
        for (const std::string_view way : {"forwards", "backwards", "at random"}) {
            if (way == "backwards") {
                std::ranges::reverse(order);
            } else if (way == "at random") {
                std::ranges::shuffle(order, std::mt19937(1));
            }
            for (const std::size_t step : order) {
                cursor.seek(step);
                const std::string difference = firstDifference(cursor, expected[step]);
                QVERIFY2(difference.empty(), (std::string(way) + ", " + difference).c_str());
            }
        }
    }
};

PAL_SUITE(ReplayTest)
#include "replay_test.moc"
