#include "core/base/files.h"
#include "tests/ui/driver.h"
#include "ui/editors/template_editor.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QSpinBox>

using namespace pal;
using test::Driver;

namespace {

const QString twoExamples = "Q: One?\nanswer = 1\n\nQ: Two?\nanswer = 2\n\nQ: {question}\n";

QByteArray bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

class AuthoringTest : public QObject {
    Q_OBJECT

private slots:
    void theOutlineEditsTheTextAndAllOfItCanBeUndone() {
        const Driver app;
        const QAbstractItemModelTester tester(app.find<QAbstractItemView>("exampleList").model());
        app.type("templateEditor", twoExamples);
        PAL_TRY_SHOWS(app, "examplesSummary", "2 of 2 pass");
        app.clickRow("exampleList", 0);
        app.trigger("exampleDown");
        QCOMPARE(app.text("templateEditor"), "Q: Two?\nanswer = 2\n\nQ: One?\nanswer = 1\n\nQ: {question}\n");
        app.trigger("switchExample");
        PAL_TRY_SHOWS(app, "exampleList", "One?: Switched off");
        app.trigger("showRequest");
        QVERIFY(app.text("requestText").contains("Two?") && !app.text("requestText").contains("One?"));
        app.clickRow("exampleList", 0);
        app.trigger("deleteExample");
        app.trigger("newExample");
        PAL_TRY_SHOWS(app, "exampleList", "Gives 42");
        QVERIFY(!app.text("templateEditor").contains("Two?"));
        for (int edits = 4; edits > 0; --edits) {
            app.trigger("undo");
        }
        QCOMPARE(app.text("templateEditor"), twoExamples);
    }

    void aMendedProgramBecomesAnExample() {
        Driver app;
        app.server.replyWith({"answer = 5"});
        app.type("templateEditor", twoExamples);
        app.ask("Three?");
        QTRY_COMPARE(app.text("answer"), "5");
        app.type("programEditor", "answer = 1 + 2");
        QTRY_COMPARE(app.text("answer"), "3");
        app.trigger("addExample");
        PAL_VERIFY_CONTAINS(app.text("templateEditor"), "Q: Three?\nanswer = 1 + 2\n%% expect: 3\n\nQ: {question}");
        PAL_TRY_SHOWS(app, "exampleList", "3, as expected");
    }

    void aProblemIsMarkedAndFixed() {
        const Driver app;
        app.type("templateEditor", "Q: a\nimport zlib\nanswer = 1\n\nQ: {question}");
        PAL_TRY_SHOWS(app, "templateMessage", "Line 2: The module “zlib”");
        QVERIFY(app.find<ui::TemplateEditor>("templateEditor")
                    .SendScintilla(QsciScintilla::SCI_INDICATORVALUEAT, ui::TemplateEditor::ErrorWave, 7L) != 0);
        app.press(Qt::CTRL | Qt::Key_Period);
        PAL_TRY_SHOWS(app, "examplesSummary", "1 of 1 pass");
        QCOMPARE(app.text("templateMessage"), "");
        PAL_VERIFY_CONTAINS(app.text("templateEditor"), "modules: [default, zlib]");
    }

    void theFormAndSavingKeepEveryOtherByte() {
        const Driver app;
        const QByteArray bytes =
            "\xef\xbb\xbf---\r\n# Café\r\nanswer:  auto # mine\r\n---\r\nMixed\tends  \n{question}";
        const QString path = test::scratchFile("bytes.pal", bytes);
        app.window->openTemplate(path);
        app.trigger("showSettings");
        app.type("setting:answer", "var:");
        PAL_VERIFY_CONTAINS(app.text("settingsMessage"), "var:NAME");
        QCOMPARE(app.text("templateTitle"), "bytes.pal");
        app.type("setting:answer", "var:total");
        app.type("setting:stop", "\\nEND");
        app.trigger("save");
        QCOMPARE(bytesOf(path), QByteArray(bytes).replace(" auto # mine", "var:total # mine\r\nstop: [\"\\nEND\"]"));
        app.find<QWidget>("exampleList").setFocus();
        app.trigger("showText");
        app.trigger("undo");
        app.trigger("undo");
        app.trigger("showSettings");
        QTRY_COMPARE(app.text("setting:answer"), "auto");
    }

    void copiesCurlWithoutTheKey() {
        qputenv("OPENAI_API_KEY", "sk-private-1234");
        Driver app;
        app.server.replyWith({"answer = 5"});
        app.ask("It's how many?");
        QTRY_COMPARE(app.text("answer"), "5");
        app.trigger("copyCurl");
        qunsetenv("OPENAI_API_KEY");
        QTRY_VERIFY(QApplication::clipboard()->text().startsWith("curl"));
        const QString command = QApplication::clipboard()->text();
        QVERIFY(command.contains("s how many?") && command.contains(app.server.baseUrl()) &&
                !command.contains("private"));
    }

    void samplesVoteAndAreGrouped() {
        Driver app;
        app.server.replyWith({"answer = 7", "answer = 24.0", "answer = 4 * 6"});
        app.find<QSpinBox>("samples").setValue(3);
        app.ask("How many?");
        PAL_TRY_SHOWS(app, "answerCaption", "2 of 3 samples");
        QVERIFY(app.text("answer").startsWith("24"));
        QVERIFY(app.text("attemptList").lastIndexOf("Answer: 24") < app.text("attemptList").indexOf("Answer: 7"));
        QCOMPARE(app.text("templateTitle"), "math");
        app.restart();
        PAL_TRY_SHOWS(app, "answerCaption", "2 of 3 samples");
    }

    void aCachedReplyIsShownAsSuchAndCanBeAskedAgain() {
        Driver app;
        app.server.replyWith({"answer = 1", "answer = 2"});
        app.ask("Cached?");
        QTRY_COMPARE(app.text("answer"), "1");
        app.trigger("run");
        PAL_TRY_SHOWS(app, "programAuthor", "cached");
        QTRY_COMPARE(app.text("answer"), "1");
        app.trigger("askAgain");
        QTRY_COMPARE(app.text("answer"), "2");
    }

    void solutionsAndVersionsComeBack() {
        Driver app;
        app.server.replyWith({"answer = 11", "answer = 22"});
        app.type("templateEditor", "First: {question}");
        app.ask("How many PÉARS?");
        QTRY_COMPARE(app.text("answer"), "11");
        app.type("templateEditor", "Second: {question}");
        app.ask("How many plums?");
        QTRY_COMPARE(app.text("answer"), "22");
        app.restart();

        app.trigger("history");
        PAL_TRY_SHOWS(app, "historyList", "plums");
        app.type("historySearch", "péars many");
        QTRY_VERIFY(!app.text("historyList").contains("plums"));
        QTest::keyClick(&app.find<QWidget>("historySearch"), Qt::Key_Return);
        QTRY_COMPARE(app.text("answer"), "11");
        QCOMPARE(app.text("question") + app.text("pastTemplate") + app.text("templateEditor"),
                 "How many PÉARS?First: {question}Second: {question}");
        PAL_VERIFY_CONTAINS(app.text("programAuthor"), "recorded");

        app.trigger("versions");
        PAL_TRY_SHOWS(app, "versionsList", "Version 2");
        app.clickRow("versionsList", 1);
        QCOMPARE(app.text("versionsDetails"), "- First: {question}\n+ Second: {question}\n");
        app.clickButton("Restore");
        QCOMPARE(app.text("templateEditor") + app.text("pastTemplateMessage"), "First: {question}");
    }

    void noticesAnotherProgramsChanges() {
        Driver app;
        const QString path = test::scratchFile("watched.pal", "One {question}");
        app.window->openTemplate(path);
        PAL_VERIFY_OK(writeFileAtomically(path, "Two {question}"));
        QTRY_COMPARE(app.text("templateEditor") + app.text("templateTitle"), "Two {question}watched.pal");
        app.type("templateEditor", "Mine {question}");
        app.window->close();
        PAL_VERIFY_OK(writeFileAtomically(path, "Three {question}"));
        app.killAndRestart();
        PAL_TRY_SHOWS(app, "templateFileMessage", "not saved");
        QCOMPARE(app.text("templateEditor"), "Mine {question}");
        app.clickButton("Reload");
        QTRY_COMPARE(app.text("templateEditor"), "Three {question}");
        QFile::remove(path);
        PAL_TRY_SHOWS(app, "templateFileMessage", "deleted");
        QCOMPARE(app.text("templateTitle"), "watched.pal (edited)");
    }

    void importsAConstantOfAPythonFile() {
        const Driver app;
        app.window->openTemplate(
            test::scratchFile("prompts.py", "PROMPT = '''Q: One?\nanswer = 1\n\nQ: {question}\n'''\n"));
        PAL_TRY_SHOWS(app, "importList", "PROMPT");
        app.clickButton("Import");
        PAL_TRY_SHOWS(app, "examplesSummary", "1 of 1 pass");
        QCOMPARE(app.text("templateTitle"), "untitled (edited)");
    }

    void thePaletteRunsAnyCommand() {
        const Driver app;
        app.press(Qt::CTRL | Qt::Key_K);
        app.type("commandSearch", "built dates");
        QTest::keyClick(&app.find<QWidget>("commandSearch"), Qt::Key_Return);
        QTRY_COMPARE(app.text("templateTitle"), "dates");
    }

    void noTwoCommandsShareAKey() {
        const Driver app;
        QSet<QKeySequence> keys;
        for (const QAction* action : app.window->findChildren<QAction*>()) {
            for (const QKeySequence& key : action->isEnabled() ? action->shortcuts() : QList<QKeySequence>()) {
                QVERIFY2(!keys.contains(key), qPrintable(key.toString()));
                keys << key;
            }
        }
    }
};

PAL_SUITE(AuthoringTest)
#include "authoring_test.moc"
