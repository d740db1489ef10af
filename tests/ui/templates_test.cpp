#include "core/base/files.h"
#include "tests/ui/driver.h"
#include "ui/editors/template_editor.h"

#include <QAbstractButton>
#include <QDir>
#include <QLineEdit>
#include <QMessageBox>

using namespace pal;
using test::Driver;

class TemplatesTest : public QObject {
    Q_OBJECT

    static void chooseFile(const QString& path) {
        Driver::answerDialog([path](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
            dynamic_cast<QDialog&>(dialog).accept();
        });
    }

    static void answerQuestion(QMessageBox::StandardButton choice) {
        Driver::answerDialog([choice](QWidget& dialog) { dynamic_cast<QMessageBox&>(dialog).button(choice)->click(); });
    }

private slots:
    void marksPlaceholdersAndProse() {
        const Driver app;
        auto& editor = app.find<ui::TemplateEditor>("templateEditor");
        const QByteArray text = "Réponse for {question} or {other}\nx = 1";
        app.type("templateEditor", text);
        const auto marked = [&](int indicator, const char* part) {
            return editor.SendScintilla(QsciScintilla::SCI_INDICATORVALUEAT, indicator,
                                        static_cast<long>(text.indexOf(part))) != 0;
        };
        QTRY_VERIFY(marked(ui::TemplateEditor::PlaceholderBox, "{question}") &&
                    marked(ui::TemplateEditor::ProseInk, "for"));
        QVERIFY(!marked(ui::TemplateEditor::PlaceholderBox, " {question}") &&
                !marked(ui::TemplateEditor::PlaceholderBox, "{other}"));
        QVERIFY(!marked(ui::TemplateEditor::ProseInk, "x = 1"));
    }

    void aBrokenTemplateNamesItsLineAndSendsNothing() {
        Driver app;
        app.server.replyWith({"answer = 7"});
        app.type("templateEditor", "---\nanswer: auto\ntimeout: soon\n---\n{question}");
        app.ask("How many?");
        PAL_VERIFY_CONTAINS(app.text("templateMessage"), "Line 3");
        QCOMPARE(app.find<ui::TemplateEditor>("templateEditor").errorLine(), 3);
        QVERIFY(app.server.requests().isEmpty());
        app.trigger("undo");
        app.trigger("run");
        QTRY_COMPARE(app.text("answer"), "7");
        QTRY_COMPARE(app.text("templateMessage") + app.text("templateTitle"), "math");
    }

    void savesOpensAndStartsAnew() {
        const Driver app;
        app.type("templateEditor", "Mine: {question}");
        chooseFile(test::scratchPath("mine"));
        app.trigger("save");
        QCOMPARE(readTextFile(test::scratchPath("mine.pal"), 100).value(), "Mine: {question}");
        QCOMPARE(app.text("templateTitle"), "mine.pal");

        app.type("templateEditor", "Changed: {question}");
        answerQuestion(QMessageBox::Cancel);
        app.trigger("new");
        QCOMPARE(app.text("templateEditor"), "Changed: {question}");
        answerQuestion(QMessageBox::Save);
        app.trigger("new");
        QCOMPARE(app.text("templateTitle"), "untitled");
        chooseFile(test::scratchPath("mine.pal"));
        app.trigger("open");
        QCOMPARE(app.text("templateEditor"), "Changed: {question}");
    }

    void aFailedSaveOrOpenLosesNothing() {
        const Driver app;
        QDir().mkpath(test::scratchPath("gone"));
        app.window->openTemplate(test::scratchFile("gone/t.pal", "{question}"));
        app.window->openTemplate(test::scratchFile("binary.pal", "\xff\xd8\xff"));
        PAL_VERIFY_CONTAINS(app.text("templateFileMessage"), "not UTF-8");
        QDir(test::scratchPath("gone")).removeRecursively();
        app.type("templateEditor", "Kept: {question}");
        app.trigger("save");
        PAL_VERIFY_CONTAINS(app.text("templateFileMessage"), "Cannot save");
        QCOMPARE(app.text("templateEditor") + app.text("templateTitle"), "Kept: {question}t.pal (edited)");
    }

    void anotherProgramsChangeIsNotOverwrittenUnasked() {
        const Driver app;
        const QString path = test::scratchFile("shared.pal", "{question}");
        app.window->openTemplate(path);
        app.type("templateEditor", "Mine: {question}");
        test::scratchFile("shared.pal", "Theirs: {question}");
        app.trigger("save");
        QCOMPARE(readTextFile(path, 100).value(), "Theirs: {question}");
        app.clickButton("Overwrite");
        QTRY_COMPARE(readTextFile(path, 100).value(), "Mine: {question}");
    }

    void findsText() {
        const Driver app;
        auto& editor = app.find<ui::TemplateEditor>("templateEditor");
        app.type("templateEditor", "one Pear\ntwo pear {question}");
        app.press(QKeySequence::Find);
        QTest::keyClicks(app.window->focusWidget(), "pear");
        QCOMPARE(editor.selectedText(), "Pear");
        app.press(Qt::Key_Return);
        QCOMPARE(editor.selectedText(), "pear");
        app.press(Qt::Key_Escape);
        QVERIFY(editor.hasFocus());
    }

    void showsWhatATemplatePreloadsAndAsksForItsInputs() {
        Driver app;
        app.trigger("template:dates");
        app.runProgram("answer = date(2024, 3, 1) - timedelta(1)");
        QCOMPARE(app.text("answer"), "2024-02-29");
        PAL_VERIFY_CONTAINS(app.text("preloaded"), "date, datetime, timedelta, relativedelta");

        app.server.replyWith({"answer = 7"});
        app.type("templateEditor", "---\ninputs: unit\n---\n{question} In {unit}.");
        app.ask("How far?");
        PAL_VERIFY_CONTAINS(app.text("questionMessage"), "unit");
        app.type("input:unit", "km");
        app.trigger("run");
        QTRY_COMPARE(app.text("answer"), "7");
        QCOMPARE(app.server.requests().first().prompt(), "How far? In km.");
    }
};

PAL_SUITE(TemplatesTest)
#include "templates_test.moc"
