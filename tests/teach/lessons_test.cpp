#include "core/base/files.h"
#include "core/prompt/library.h"
#include "core/teach/lesson_file.h"
#include "core/teach/shelf.h"
#include "core/teach/sums.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace pal;

namespace {

const QString heading = "title: Sums\n---\n";
const QString step = "question: What is 6 times 7?\nsolutions:\n  - replies: answer = 6 * 7\n";

QString randomText(QRandomGenerator& random) {
    static const QStringList pieces{"a",    "Word",   " ",      "  ",     "\n",   "\n\n",      "\t",   "\r\n",
                                    "---",  "...",    ": ",     " #",     "\"",   "'",         "\\",   "null",
                                    "~",    "- ",     "|",      "é",      "12",   "&a",        "*a",   "[",
                                    "{b}",  "\x1b",   "😀",     "\u2028", "%",    "Null",      "true", "? ",
                                    "\x7f", "\u0085", "\u00a0", "!x",     "\n  ", "\n--- a\n", "`",    "@"};
    QString text;
    for (int count = random.bounded(7); count > 0; --count) {
        text += pieces[random.bounded(pieces.size())];
    }
    return text;
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Solution replay(const Exhibit& exhibit) {
        return QCoro::waitFor(solve(*poseProblem(exhibit.recording), replayOf(exhibit.recording), m_sandbox));
    }

private slots:
    void theShippedLessonsShowWhatTheirTextsSay_data() {
        QTest::addColumn<QString>("answers");
        QTest::newRow("miscounting") << "399 399 399|5,200,265 34115370 334850530|8 4 14|34115370 334850530";
        QTest::newRow("first-program") << "399|10.0|10.0|10.0";
        QTest::newRow("state") << "280 215 215.0|215.0|9";
        QTest::newRow("dates") << "2024-01-10 2024-03-09|Friday Tuesday Thursday|2024-03-09|2025-03-17";
        QTest::newRow("repair") << "02:25|02:25|02:25|26:25";
        QTest::newRow("clean-but-wrong") << "10|10|704";
        QTest::newRow("when-prose-wins") << "30 3 30|30|24 24|399 399";
    }

    void theShippedLessonsShowWhatTheirTextsSay() {
        QFETCH(QString, answers);
        QCOMPARE(shippedLessonNames().size(), 7);
        const Result<Lesson> lesson = loadLesson(QTest::currentDataTag());
        PAL_VERIFY_OK(lesson);
        QStringList steps;
        for (const LessonStep& shown : lesson->steps) {
            QStringList given;
            for (const Exhibit& exhibit : shown.exhibits) {
                given << replay(exhibit).result().answer.value_or("none");
            }
            steps << given.join(' ');
        }
        QCOMPARE(steps.join('|'), answers);
        QCOMPARE(creditsOf(lesson->steps), "Recorded from SmolLM3-3B-Q8_0.");
    }

    void theLessonsRemarksOnHintsAndSlipsHold() {
        const Lesson wrong = *loadLesson("clean-but-wrong");
        PAL_VERIFY_CONTAINS(replay(wrong.steps[0].exhibits[0]).deciding().hints.value(0).message, "10.5");
        QVERIFY(replay(loadLesson("first-program")->steps[1].exhibits[0]).deciding().hints.isEmpty());
        const QList<Sum> sums = checkSums(loadLesson("miscounting")->steps[1].exhibits[1].recording.replies[0].text);
        QCOMPARE(sums.size(), 2);
        QVERIFY(sums[0].isSlip && !sums[1].isSlip);
    }

    void aShortFileIsALesson() {
        for (const QString& text :
             {heading + step, "---\r\nTitle: Sums # mine\r\n\r\n--- Step 1\r\n" + step + "---\n# To do\n"}) {
            const Result<Lesson> lesson = parseLesson(text);
            PAL_VERIFY_OK(lesson);
            QCOMPARE(lesson->steps.size(), 1);
            const Solution solution = replay(lesson->steps[0].exhibits[0]);
            QCOMPARE(solution.result().answer, "42");
            PAL_VERIFY_CONTAINS(solution.model + creditsOf(lesson->steps), "(an illustration)An illustration");
        }
    }

    void aFaultIsNamedWithItsLine_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<int>("line");
        QTest::newRow("a hash") << heading + step + "title: Bus #1\n" << "in quotes" << 6;
        QTest::newRow("no title") << "summary: x\n---\n" + step << "“title”" << 1;
        QTest::newRow("newer") << "format: 2\ncolour: red\n" << "newer version" << 1;
        QTest::newRow("misspelt") << heading + step + "revael: x\n" << "“revael”" << 6;
        QTest::newRow("no divider") << heading + step + step << "twice" << 6;
        QTest::newRow("only text") << heading + "text: Hello\n" << "“question”" << 3;
        QTest::newRow("not YAML") << heading + step + "text: a: b\n" << "YAML" << 6;
        QTest::newRow("bad view") << heading + step + "show: all\n" << "line-up" << 6;
        QTest::newRow("bad line") << heading + step + "line: last\n" << "whole number" << 6;
        QTest::newRow("a file as template") << heading + step + "    template: /etc/hostname\n" << "neither" << 5;
        QTest::newRow("bad template") << heading + step + "templates: {math: Hello}\n" << "{question}" << 5;
        QTest::newRow("endless") << heading + step + QString("---\ntext: x\n").repeated(200) << "at most" << 405;
    }

    void aFaultIsNamedWithItsLine() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        QFETCH(int, line);
        const Result<Lesson> lesson = parseLesson(text);
        QVERIFY(!lesson);
        PAL_VERIFY_CONTAINS(lesson.error().message, cause);
        QCOMPARE(lesson.error().line, line);
    }

    void anyTextIsReadBackAsItWasWritten() {
        QRandomGenerator random(7);
        for (int round = 0; round < 400; ++round) {
            LessonStep written{.text = randomText(random),
                               .reveal = randomText(random),
                               .worked = randomText(random),
                               .line = random.bounded(3),
                               .view = static_cast<LessonStep::View>(random.bounded(4))};
            const Inputs inputs{{"question", ("Why" + randomText(random)).trimmed()}, {"table", randomText(random)}};
            for (const QString& ending : {randomText(random), randomText(random)}) {
                const Reply reply{randomText(random), random.bounded(2) == 0, Usage{round, 3}};
                written.exhibits << Exhibit{
                    "t", {"m", "---\ninputs: [table]\n---\n{table}{question}" + ending, inputs, {reply}}};
            }
            const QString text = lessonHeading("T") + lessonStepText(written, {}) + lessonStepText(written, {written});
            const Result<Lesson> lesson = parseLesson(text);
            QVERIFY2(lesson.has_value(), qPrintable(test::whyNot(lesson) + '\n' + text));
            QCOMPARE(lesson->steps.size(), 2);
            for (const LessonStep& read : lesson->steps) {
                QCOMPARE(QStringList({read.text, read.reveal, read.worked}),
                         QStringList({written.text, written.reveal, written.worked}));
                QVERIFY(read.line == written.line && read.view == written.view);
                for (const int index : {0, 1}) {
                    const Recording& expected = written.exhibits[index].recording;
                    const Recording& found = read.exhibits[index].recording;
                    QCOMPARE(found.templateText, expected.templateText);
                    QCOMPARE(found.inputs, inputs);
                    QCOMPARE(found.replies[0].text, expected.replies[0].text);
                    QCOMPARE(found.replies[0].truncated, expected.replies[0].truncated);
                    QCOMPARE(found.replies[0].usage->promptTokens, round);
                }
            }
        }
    }

    void addingAStepKeepsTheFileAsItWasTyped() {
        const QString typed = "# Mine\n" + heading + step.trimmed();
        const QString path = test::scratchFile("typed.lesson", typed.toUtf8());
        const Result<Exhibit> exhibit = illustrationOf("answer = len('```')", "math-cot", *readTemplateText("math-cot"),
                                                       {{"question", "How long?"}});
        PAL_VERIFY_OK(addToLesson(path, {}, {.exhibits = {*exhibit}}));
        QVERIFY(readTextFile(path, maxLessonBytes)->startsWith(typed));
        QCOMPARE(replay(loadLesson(path)->steps[1].exhibits[0]).result().answer, "3");

        const QString begun = test::scratchFile("begun.lesson", "title: Begun");
        PAL_VERIFY_CONTAINS(loadLesson(begun).error().message, "no steps");
        PAL_VERIFY_OK(addToLesson(begun, {}, {.exhibits = {*exhibit}}));
        QCOMPARE(loadLesson(begun)->title, "Begun");

        const QString other = test::scratchFile("notes.txt", "Shopping");
        QVERIFY(!addToLesson(other, "T", {.exhibits = {*exhibit}}));
        QCOMPARE(*readTextFile(other, maxLessonBytes), "Shopping");
    }
};

PAL_SUITE(LessonsTest)
#include "lessons_test.moc"
