#include "core/access/libraries.h"
#include "tests/access/giving.h"
#include "tests/ui/driver.h"

#include <QDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

using namespace pal;
using namespace pal::test;

namespace {

QString mark(const Driver& driver) {
    return driver.find<QToolButton>("accessMark").text();
}

void chooseNext(const QString& path) {
    Driver::answerDialog([path](QWidget& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog&>(dialog).accept();
    });
}

void click(const Driver& driver, const QString& text) {
    for (QPushButton* button : driver.find<QDialog>("accessDialog").findChildren<QPushButton*>()) {
        if (button->text() == text && !button->parentWidget()->isHidden()) {
            button->click();
            return;
        }
    }
    qFatal("The dialog has no button %s", qPrintable(text));
}

void grant(const Driver& driver, const char* field, const QString& text) {
    driver.find<QLineEdit>(field).setText(text);
    QTest::keyClick(&driver.find<QLineEdit>(field), Qt::Key_Return);
}

} // namespace

class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setAccess({}); }

    void asksForAFileAndThenUsesIt() {
        Driver driver;
        driver.window->openTemplate(
            userFile("t.pal", "---\nfiles: n.csv\ngrounding: true\n---\n{environment}\n{question}"));
        QTRY_COMPARE(mark(driver), "Needs n.csv");
        driver.server.replyWith({"answer = int(open('n.csv').read().split()[1]) * 111"});
        driver.ask("How many?");
        PAL_TRY_SHOWS(driver, "questionMessage", "needs the file “n.csv”");
        QVERIFY(std::ranges::none_of(driver.server.requests(), [](const ReceivedRequest& request) {
            return request.prompt().contains("How many?");
        }));

        driver.trigger("filesAndGrants");
        chooseNext(userFile("mine.csv", "count\n5\n"));
        click(driver, "Choose…");
        QTRY_COMPARE(mark(driver), "Attached: n.csv");
        driver.trigger("run");
        PAL_TRY_SHOWS(driver, "answer", "555");
        PAL_VERIFY_CONTAINS(driver.server.requests().last().prompt(), "n.csv: CSV with the columns count");
        driver.trigger("takeBack");
        QCOMPARE(mark(driver), "Needs n.csv");
    }

    void showsGrantsUntilTheyAreRevoked() {
        Driver driver;
        ScriptedServer api;
        api.respondWith({{.body = "777"}});
        QCOMPARE(mark(driver), "No files or grants");
        driver.trigger("filesAndGrants");
        grant(driver, "variableToGrant", "OPENAI_API_KEY");
        PAL_TRY_SHOWS(driver, "accessMessage", "programs never get");
        grant(driver, "hostToGrant", api.origin());
        QCOMPARE(mark(driver), "Programs may fetch from " + api.origin().section('/', -1));
        QVERIFY(driver.find<QDialog>("accessDialog").isVisible());
        driver.runProgram("answer = fetch('" + api.origin() + "')");
        PAL_TRY_SHOWS(driver, "answer", "777");

        driver.trigger("revokeGrants");
        QCOMPARE(mark(driver), "No files or grants");
        driver.runProgram("again = fetch('" + api.origin() + "')");
        PAL_TRY_SHOWS(driver, "programMessage", "No host is granted");
        QCOMPARE(api.requests().size(), 1);
    }

    void remembersOnlyTheLibraries() {
        Driver driver;
        driver.trigger("filesAndGrants");
        grant(driver, "hostToGrant", "localhost:9");
        const QString venv = userVenv("venv", workerPythonVersion());
        chooseNext(venv);
        click(driver, "Choose a &Virtual Environment…");
        QTRY_COMPARE(accessInForce().access.venv, venv);
        setAccess({});
        driver.restart();
        QCOMPARE(accessInForce().access, Access{.venv = venv});
        QCOMPARE(mark(driver), "Virtual environment");
    }
};

PAL_SUITE(AccessTest)
#include "access_test.moc"
