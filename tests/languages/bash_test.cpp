#include "core/debug/folding.h"
#include "core/runner/shell/script_lines.h"
#include "tests/languages/languages.h"

#include <random>

using namespace pal;
using namespace pal::test;

namespace {

Execution bash(const QString& script) {
    return run(jobIn(Language::Bash, script));
}

} // namespace

class BashTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setAccess({}); }

    void endsTheSameTracedOrNot_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("expected");
        const QList<std::pair<QString, QString>> cases{
            {"echo a\necho b", "ok: a\nb"},
            {"echo '   7'", "ok: 7"},
            {"grep -c x /dev/null", "ok: 0"},
            {"seq 100000 | head -n 1", "ok: 1"},
            {"i=0\n((i++))\necho $i", "ok: 1"},
            {"cat missing || echo none", "ok: none"},
            {"echo note >&2\necho 1", "ok: 1"},
            {"set -euxo pipefail\nf() { local a=1; echo $a; }\nf", "ok: 1"},
            {"false | true\necho ${PIPESTATUS[0]} $?\necho x y > /dev/null\necho $_", "ok: 1 0\ny"},
            {"echo a > f; sed -i s/a/b/ f; touch g; mkdir -p d/e; mv f d/e; ls -l > g; cat d/e/f", "ok: b"},
            {"timeout 0.01 sleep 5; echo $?", "ok: 124"},
            {"sleep 9 & kill $!; wait; echo 1", "ok: 1"},
            {"seq 300000 | sort -rn | awk 'NR == 1 { system(\"echo \" $1) }'", "ok: 300000"},
            {"x=1", "no_answer: NoAnswer"},
            {"echo 1\nif true; then", "syntax_error: SyntaxError at 2"},
            {"echo 1\ncat missing |\n  wc -l\necho 2", "runtime_error: CommandError at 2"},
            {"echo 1\necho \"$(cut -q)\"", "runtime_error: CommandError at 2"},
            {"echo 1\necho $((1 / 0))\necho 2", "runtime_error: CommandError at 2"},
            {"cut -f2 missing | while read x; do :; done | wc -l", "runtime_error: CommandError at 1"},
            {"while read -r x; do\n  :\ndone < missing", "runtime_error: CommandError at 3"},
            {"echo 1\npython3 -V", "runtime_error: CommandError at 2"},
            {"echo 1\nexit 3", "runtime_error: CommandError at 2"}};
        for (const auto& [script, expected] : cases) {
            QTest::newRow(qPrintable(script)) << script << expected;
        }
    }
    void endsTheSameTracedOrNot() {
        QFETCH(QString, script);
        QFETCH(QString, expected);
        Job job = jobIn(Language::Bash, script);
        for (const bool traced : {true, false}) {
            job.trace = traced;
            const Execution execution = run(job);
            QVERIFY2(summary(execution) == expected, qPrintable(summary(execution) + ' ' + message(execution)));
        }
    }

    void takesAStepForEachCommandLine() {
        const Execution execution = bash("double() {\n  local n=$1\n  r=$((n * 2))\n}\ndouble 4\n"
                                         "printf 'b\\na\\n' |\n  sort | head -n 1\n( echo sub )\nlist=(x 'y z')\n"
                                         "grep -q x /dev/null\nunset r\nfor i in 1 2; do s=$i; done\ncat missing");
        QCOMPARE(stepsOf(execution),
                 QStringList({"5:", "1: calls double()", "2: n = 4", "3: r = 8", "6: prints “a”", "8: prints “sub”",
                              R"(9: list = ([0]="x" [1]="y z"))", "10: $? = 1", "11: $? = 0, deletes r",
                              "12: i = 1, s = 1", "12: i = 2, s = 2",
                              "13: $? = 1, raises CommandError: cat: missing: No such file or directory"}));
    }

    void foldsLoopsAndStopsRecordingALongOne() {
        const Execution execution = bash("for i in {1..6000}; do\n  s=$((s + i))\ndone\necho $s");
        QCOMPARE(summary(execution), "ok: 18003000");
        QCOMPARE(execution.trace->cut(), trace::Cut::TooLarge);
        QCOMPARE(valueAt(*execution.trace, 199, "s"), "5050");
        QVERIFY(debug::Loops(*execution.trace).rowsAround(0, true).size() < 5);
    }

    void hasAttachedFilesAndItsPreload() {
        const QString path = attachOnly("notes.txt", "one\ntwo\n");
        Job job = jobIn(Language::Bash, "grep -rl \"$word\" .; cat own.txt");
        job.environment.files = {{"own.txt", "mine"}};
        job.environment.preload = "word=two";
        QCOMPARE(summary(run(job)), "ok: ./notes.txt\nmine");
        QCOMPARE(summary(bash("echo x >> notes.txt")), "denied: PermissionError at 1");
        QCOMPARE(summary(bash("rm -f notes.txt; echo gone")), "ok: gone");
        QCOMPARE(contentOf(path), "one\ntwo\n");
        job.environment.preload = "cat missing";
        QCOMPARE(summary(run(job)), "runtime_error: PreloadError");
    }

    void anyTextPartsIntoOrderedLines() {
        const QStringList pieces{"\n", "\n",  " ", "a", "'",   "\"",   "$(", ")", "|",
                                 "\\", "<<E", "E", "#", "for", "done", "${", "`", "$'"};
        std::mt19937 chance(1);
        for (int round = 0; round < 3000; ++round) {
            QString script;
            for (int count = 0; count < 25; ++count) {
                script += pieces[static_cast<qsizetype>(chance() % pieces.size())];
            }
            int before = 0;
            const runner::ScriptLines lines(script.toStdString());
            for (const runner::CommandLine& line : lines.all()) {
                QVERIFY2(line.first > before && line.last >= line.first, qPrintable(script));
                before = line.last;
            }
            QVERIFY(before <= script.count('\n') + 1);
        }
    }
};

PAL_SUITE(BashTest)
#include "bash_test.moc"
