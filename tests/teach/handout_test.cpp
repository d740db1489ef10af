#include "core/teach/handout.h"
#include "tests/support/suite.h"
#include "tests/teach/browser.h"

#include <QTimer>

using namespace pal;

class HandoutTest : public QObject {
    Q_OBJECT

    static inline const QString question = "Roger has 5 balls. He buys 2 cans of 3 balls. How many balls has he now?";
    static inline const QString program = "balls = 5\ncans = 2\nprint('é😀')\nballs = balls + cans * 3\nprint(balls)";

    static Exhibit exhibit(const QString& method, const QStringList& replies) {
        Exhibit made{"maths",
                     {"a test", "---\nmethod: " + method + "\n---\nQ: {question}\n", {{"question", question}}}};
        for (const QString& reply : replies) {
            made.recording.replies.append({method == "pal" ? "```python\n" + reply + "\n```" : reply});
        }
        return made;
    }

    static Lesson lone(const LessonStep& step) { return {.steps = {step}}; }

    Result<QByteArray> made(const Lesson& lesson, const std::stop_token& stop = {}) {
        return QCoro::waitFor(handoutOf(lesson, *m_sandbox, stop));
    }

    void open(const Lesson& lesson) {
        const auto html = made(lesson);
        PAL_VERIFY_OK(html);
        m_browser->open(*html);
    }

    QString place() { return m_browser->text(".place"); }

    QString printedText() {
        const QByteArray pdf =
            QByteArray::fromBase64(m_browser->call("Page.printToPDF").value("data").toString().toLatin1());
        QProcess reader;
        reader.start("pdftotext", {"-layout", test::scratchFile("page.pdf", pdf), "-"});
        reader.waitForFinished();
        return reader.readAllStandardOutput();
    }

    std::unique_ptr<Sandbox> m_sandbox = std::make_unique<Sandbox>();
    std::unique_ptr<test::Browser> m_browser = std::make_unique<test::Browser>();

private slots:
    void cleanup() { QCOMPARE(m_browser->complaints.join('\n'), ""); }

    void showsTurnsWithTheirFiguresAndTables() {
        const QString turn = "Thought: Look first.\n```python\nimport pandas as pd\n"
                             "cans = pd.DataFrame({'<b>balls': [3, 3]})\ncans.plot()\nlen(cans)\n```";
        open(lone({.exhibits = {exhibit("react", {turn, "Final answer: 11"})}}));
        PAL_VERIFY_CONTAINS(m_browser->text(".attempt"), "Look first.");
        PAL_VERIFY_CONTAINS(m_browser->text(".attempt"), "Observation: 2");
        m_browser->click("details.artifact summary");
        QCOMPARE(m_browser->text(".artifact th"), "<b>balls");
        QVERIFY(made(lone({.exhibits = {exhibit("react", {turn})}}))->contains("src='data:image/png;base64,iVBOR"));
    }

    void stepsWithButtonsSliderAndKeys() {
        open(lone({.exhibits = {exhibit("pal", {program})}, .line = 2}));
        QCOMPARE(m_browser->text(".answer b"), "11");
        QCOMPARE(m_browser->text(".line .number"), "5");
        QCOMPARE(place(), "Step 2 of 5");
        QCOMPARE(m_browser->text(".current code"), "cans = 2");
        QCOMPARE(m_browser->text(".output"), "");
        m_browser->press("ArrowRight");
        QCOMPARE(m_browser->text(".output"), "é😀\n");
        m_browser->press("PageDown");
        QCOMPARE(m_browser->text(".current samp"), "5 + 2 * 3 → 11");
        QCOMPARE(m_browser->text(".variables").simplified(), "balls 11 cans 2");
        QCOMPARE(m_browser->text(".changed").simplified(), "balls 11");
        m_browser->press("PageUp");
        QCOMPARE(m_browser->text(".variables").simplified(), "balls 5 cans 2");
        m_browser->click("[data-move=last]");
        QCOMPARE(m_browser->text(".output"), "é😀\n11\n");
        m_browser->click("[data-move=first]");
        m_browser->press("ArrowLeft");
        QCOMPARE(place(), "Step 1 of 5");
        m_browser->click("input");
        QCOMPARE(place(), "Step 3 of 5");
    }

    void comparesSideBySide() {
        const QString unused = "balls = 5\ncans = 2\nanswer = balls + cans";
        open(lone({.exhibits = {exhibit("direct", {"27"}),
                                exhibit("cot", {"\\(2 \\times 3 = 7\\), and 5 + 7 = 12. The answer is 12."}),
                                exhibit("pal", {"balls = 5\nanswer = ball + 6", unused})},
                   .worked = "He buys 2 * 3 = 6 balls.\nHe has 5 + 6 = 11.\n#### 11"}));
        QCOMPARE(
            m_browser->value("new Set([...document.querySelectorAll('article')].map(card => card.offsetTop)).size"),
            "1");
        QCOMPARE(m_browser->text("mark"), "2 * 3 = 7");
        QCOMPARE(m_browser->text(".mended"), "should be 6");
        PAL_VERIFY_CONTAINS(m_browser->text("[data-line='2'] + .error"), "NameError");
        PAL_VERIFY_CONTAINS(m_browser->text(".attempt + .attempt .hint"), "3");
        PAL_VERIFY_CONTAINS(m_browser->text(".divergence"), "6");
        PAL_VERIFY_CONTAINS(m_browser->text(), "Recorded from a test");
        QVERIFY(!m_browser->text().contains("method:"));

        m_browser->call("Emulation.setDeviceMetricsOverride",
                        {{"width", 340}, {"height", 700}, {"deviceScaleFactor", 1}, {"mobile", false}});
        QCOMPARE(m_browser->value("document.documentElement.scrollWidth <= innerWidth"), "true");
        m_browser->call("Emulation.clearDeviceMetricsOverride");
    }

    void hidesAnswersUntilAsked() {
        open(lone({.text = "Guess *first*.",
                   .reveal = "It is **eleven**.",
                   .exhibits = {exhibit("direct", {"27"}), exhibit("pal", {program})}}));
        QCOMPARE(m_browser->text("em"), "first");
        for (const QString& seen : {m_browser->text(), printedText()}) {
            QVERIFY2(seen.contains("Roger") && !seen.contains("11") && !seen.contains("27") && !seen.contains("eleven"),
                     qPrintable(seen));
        }
        for (int presses = 0; presses < 5; ++presses) {
            QVERIFY(!m_browser->text().contains("eleven"));
            m_browser->press("PageDown");
        }
        PAL_VERIFY_CONTAINS(m_browser->text(), "It is eleven.");
        PAL_VERIFY_CONTAINS(m_browser->text(), "27");
    }

    void readsWithoutScript() {
        m_browser->call("Emulation.setScriptExecutionDisabled", {{"value", true}});
        open(lone({.reveal = "Eleven.", .exhibits = {exhibit("pal", {program})}}));
        m_browser->click(".reveal summary");
        const QString seen = m_browser->text();
        m_browser->call("Emulation.setScriptExecutionDisabled", {{"value", false}});
        PAL_VERIFY_CONTAINS(seen, "5 + 2 * 3 → 11; balls = 11");
        PAL_VERIFY_CONTAINS(seen, "Eleven.");
        QVERIFY(!seen.contains("Variables"));
    }

    void printsEveryLineAndATableOfSteps() {
        const QString wide = "# " + QString("word ").repeated(60) + "lastword\n";
        open(lone({.exhibits = {exhibit("pal", {wide + QString("x = 1\n").repeated(90) + "answer = x + 41"})}}));
        const QString printed = printedText();
        for (const char* part : {"lastword", "answer = x + 41", "What happens", "1 + 41 → 42", "66 more"}) {
            PAL_VERIFY_CONTAINS(printed, part);
        }
        QVERIFY(!printed.contains("Variables"));
    }

    void keepsTextAsText() {
        const QString hostile =
            QString("</script></title></pre><img src=x onerror=alert(1)><script>alert(2)</script>&amp;%1<!--")
                .arg(QChar(0x2028)) +
            "\"%2 onfocus=\"a";
        const QString markdown =
            "A " + hostile + "\n\n<div>raw</div>\n\n![picture](x.png) [click](javascript:alert(3))";
        Exhibit code =
            exhibit("pal", {"raise ValueError('" + hostile + "')", "answer = '" + hostile + "'\nprint(answer)"});
        code.templateName = code.recording.model = hostile;
        code.recording.templateText = "---\ninputs: [table]\n---\n" + hostile + "{table}\n{question}";
        code.recording.inputs = {{"question", hostile}, {"table", hostile}};
        const LessonStep step{hostile,
                              markdown,
                              markdown,
                              {code, exhibit("cot", {hostile + " 1 + 1 = 3 " + hostile}), exhibit("direct", {hostile})},
                              hostile};
        open({hostile, hostile, {step, step}});
        m_browser->click(".reveal-all");
        m_browser->click(".attempt + .attempt [data-move=last]");
        QCOMPARE(m_browser->value("document.querySelectorAll('img, a, [onerror], [onfocus], main script').length"),
                 "0");
        for (const char* selector :
             {"title", "h1", ".summary", "h2", ".question p", ".input", "article header", ".answer b", ".code",
              ".remark.error", ".attempt + .attempt .output", ".cot .reply", ".direct .reply",
              "article > .folded summary", "article > .folded pre", ".folded.secret pre"}) {
            PAL_VERIFY_CONTAINS(m_browser->value(QString("document.querySelector('%1').textContent").arg(selector)),
                                hostile);
        }
        for (const char* selector : {".attempt + .attempt .variables", ".prose", ".reveal .prose"}) {
            PAL_VERIFY_CONTAINS(m_browser->text(selector), "</script></title></pre><img src=x onerror=alert(1)>");
        }
        PAL_VERIFY_CONTAINS(m_browser->text(".prose").simplified(), "<div>raw</div> picture click");
    }

    void runsNoOtherScript() {
        m_browser->open(
            made(lone({.text = "Text."})).value().replace("</main>", "<script>document.title = 'ran'</script>"));
        QVERIFY(m_browser->value("document.title") != "ran");
        PAL_VERIFY_CONTAINS(std::exchange(m_browser->complaints, {}).join(' '), "Content Security Policy");
    }

    void saysWhatItCuts() {
        const auto html = made(
            lone({.exhibits = {exhibit(
                      "pal", {"text = 'a' * 100000\nfor i in range(5000):\n    print(i, 'b' * 50)\nanswer = i"})}}));
        PAL_VERIFY_OK(html);
        QVERIFY(html->size() < 1'000'000);
        m_browser->open(*html);
        PAL_VERIFY_CONTAINS(m_browser->text(".cut").remove(','), "1000 of the 10003 steps");
        QCOMPARE(m_browser->text(".changed").simplified(), "answer 4999");
        PAL_VERIFY_CONTAINS(m_browser->text(".variables"), "more");
        PAL_VERIFY_CONTAINS(m_browser->text(".output"), "more");
    }

    void showsTheDecidingSample() {
        Exhibit voted = exhibit("pal", {"answer = 1", "answer = 1 + 1", "answer = 2"});
        voted.recording.templateText.replace("method: pal", "samples: 3");
        open(lone({.exhibits = {voted}}));
        PAL_VERIFY_CONTAINS(m_browser->text(), "2 for 2; 1 for 1");
        QCOMPARE(m_browser->text(".line code"), "answer = 1 + 1");
    }

    void stopsWithoutBlocking() {
        std::stop_source stop;
        QTimer::singleShot(0, this, [&] { stop.request_stop(); });
        PAL_VERIFY_CONTAINS(
            test::whyNot(made(lone({.exhibits = {exhibit("pal", {"while True: pass"})}}), stop.get_token())),
            "stopped");
    }

    void namesWhatItCannotReplay() {
        PAL_VERIFY_CONTAINS(test::whyNot(made({})), "no steps");
        PAL_VERIFY_CONTAINS(test::whyNot(made({.steps = {{}, {.exhibits = {exhibit("guess", {"1"})}}}})),
                            "Step 2 cannot be replayed");
        Sandbox broken(test::scratchPath("no-worker"));
        const Lesson lesson = lone({.exhibits = {exhibit("pal", {program})}});
        PAL_VERIFY_CONTAINS(test::whyNot(QCoro::waitFor(handoutOf(lesson, broken))), "Step 1 cannot be replayed");
    }
};

PAL_SUITE(HandoutTest)
#include "handout_test.moc"
