#include "tests/ui/driver.h"
#include "ui/result/result_window.h"

#include <QBuffer>
#include <QClipboard>
#include <QFileInfo>
#include <QLineEdit>
#include <QTabWidget>
#include <QTableView>
#include <QTreeWidget>

using namespace pal;
using test::Driver;

class ResultTest : public QObject {
    Q_OBJECT

private slots:
    void aDocumentOpensAsATableAndATreeAndFollowsEdits() {
        Driver driver;
        driver.type("templateEditor", "---\nformat: json\n---\n{question}");
        driver.runProgram("answer = [{'n': n, 'tag': '<b>'} for n in range(250)]");
        PAL_TRY_SHOWS(driver, "answer", "tag");
        driver.trigger("openResult");
        auto& tabs = driver.find<QTabWidget>("resultTabs");
        QTRY_COMPARE(tabs.count(), 3);
        QCOMPARE(driver.find<QTableView>("resultTable").model()->index(249, 0).data(), "249");
        PAL_TRY_SHOWS(driver, "resultCaption", "Rows: 250");

        tabs.setCurrentIndex(1);
        auto& tree = driver.find<QTreeWidget>("resultTree");
        QTreeWidgetItem* range = tree.topLevelItem(0)->child(2);
        range->setExpanded(true);
        range->child(3)->setExpanded(true);
        tree.setCurrentItem(range->child(3)->child(1));
        QCOMPARE(driver.text("resultCaption"), "$[203].tag");

        driver.runProgram("answer = {'a': 1}");
        QTRY_COMPARE(tabs.count(), 2);
        driver.trigger("copyResult");
        QCOMPARE(QApplication::clipboard()->text(), "{\"a\": 1}\n");
        const QString path = test::scratchPath("saved.json");
        Driver::answerDialog([&](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
            dynamic_cast<QDialog&>(dialog).accept();
        });
        driver.trigger("saveResult");
        PAL_TRY_SHOWS(driver, "resultCaption", "Saved");
        QCOMPARE(QFileInfo(path).size(), 9);

        driver.runProgram("answer = '{'");
        PAL_TRY_SHOWS(driver, "answer", "Invalid answer");
        QTRY_COMPARE(tabs.count(), 0);
    }

    void aResponseStandsForTheAnswer() {
        Driver driver;
        driver.type("templateEditor", "---\nsignature: question -> n: int\nresponse: There are {n}.\n---\n{question}");
        driver.runProgram("n = 3");
        PAL_TRY_SHOWS(driver, "answer", "There are 3.");
        driver.trigger("copyAnswer");
        QCOMPARE(QApplication::clipboard()->text(), "3");
    }

    void aRunTakesTheSchemaFromBesideTheTemplate() {
        ui::Session session;
        test::scratchFile("n.schema.json", "{\"maximum\": 5}");
        const QByteArray text = "---\nschema: n.schema.json\n---\n{question}";
        PAL_VERIFY_OK(session.document.open(test::scratchFile("n.pal", text)));
        QCOMPARE(session.document.text(), text);
        PAL_VERIFY_CONTAINS(session.textToRun().value_or(QString()), "schema: {\"maximum\": 5}");
    }

    void artifactsAreTabs() {
        QBuffer png;
        QImage image(4, 3, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(&png, "PNG"));
        ui::AttemptList attempts;
        ui::Entry entry{.stage = ui::Entry::Stage::Done};
        entry.attempt.execution.artifacts = {{Artifact::Kind::Figure, "chart", png.data().toStdString()},
                                             {Artifact::Kind::Table, "sales", "a,b\n1,2\n"}};
        attempts.select(attempts.add(entry));
        QWidget parent;
        const ui::ResultWindow window(attempts, &parent);
        QTRY_COMPARE(window.findChild<QTabWidget*>()->count(), 2);
        QCOMPARE(window.findChild<QTableView*>()->model()->index(0, 1).data(), "2");
        window.findChild<QAction*>("copyResult")->trigger();
        QCOMPARE(QApplication::clipboard()->image().size(), image.size());
    }
};

PAL_SUITE(ResultTest)
#include "result_test.moc"
