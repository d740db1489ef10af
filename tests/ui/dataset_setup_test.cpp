#include "core/base/paths.h"
#include "core/dataset/public_sets.h"
#include "core/model/prices.h"
#include "core/model/recent_models.h"
#include "tests/ui/datasets_driver.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QScopeGuard>
#include <QSpinBox>

using namespace pal;
using test::DatasetsDriver;
using test::Response;

class DatasetSetupTest : public QObject {
    Q_OBJECT

    static void choosePublicSet(const QString& name) {
        DatasetsDriver::answerDialog([name](QWidget& dialog) {
            auto* list = dialog.findChild<QAbstractItemView*>("publicSets");
            list->setCurrentIndex(list->model()->match(list->model()->index(0, 0), Qt::DisplayRole, name).at(0));
            dynamic_cast<QDialog&>(dialog).accept();
        });
    }

private slots:
    void costsNothingUntilItIsShown() {
        const test::Driver app;
        QVERIFY(app.window->findChild<QWidget*>("runs") == nullptr);
        QVERIFY(!QFileInfo::exists(homeFolder() + "/runs.db"));
        app.trigger("newRun");
        PAL_TRY_SHOWS(app, "runsEmpty", "No runs yet");
        PAL_TRY_SHOWS(app, "estimate", "Choose a data set");
    }

    void remapsColumnsInThePreview() {
        const DatasetsDriver app;
        app.openFile(test::scratchFile("odd.csv", "id,riddle,guess,answer\n7,How <b>many</b>?,3,4\n8,How far?,5,6\n"));
        PAL_TRY_SHOWS(app, "datasetMessage", "Choose its column");
        QVERIFY(!app.isEnabled("startRun"));
        QCOMPARE(app.cells("preview", {1, 3}), "7|3\n8|5");
        app.find<QComboBox>("map.question").setCurrentText("riddle");
        QTRY_COMPARE(app.cells("preview", {1, 2}), "How <b>many</b>?|4\nHow far?|6");
        app.find<QComboBox>("map.label").setCurrentText("guess");
        QTRY_COMPARE(app.cells("preview", {2}), "3\n5");
        QTRY_VERIFY(app.isEnabled("startRun"));
    }

    void feedsATemplatesFurtherInputs() {
        DatasetsDriver app;
        app.trigger("showSolve");
        app.type("templateEditor", "---\ninputs: [unit]\n---\n{question} In {unit}.");
        app.trigger("showDatasets");
        app.openFile(test::scratchFile("units.csv", "question,measure,answer\nWhat is 1 plus 1?,metres,2\n"));
        PAL_TRY_SHOWS(app, "datasetMessage", "unit");
        app.find<QComboBox>("map.input.unit").setCurrentText("measure");
        app.command("startRun");
        app.finish(1);
        PAL_VERIFY_CONTAINS(app.server.requests().last().prompt(), "In metres.");
    }

    void namesBadRowsAndLeavesThemOutOnlyIfTold() {
        const DatasetsDriver app;
        app.openFile(test::scratchFile("torn.jsonl", "{\"question\": \"What is 1 plus 1?\", \"answer\": 2}\n"
                                                     "{\"question\": \"What is\n"
                                                     "{\"question\": \"What is 3 plus 3?\", \"answer\": 6}\n"));
        PAL_TRY_SHOWS(app, "datasetMessage", "Row 2");
        QVERIFY(!app.isEnabled("startRun"));
        app.clickButton("Leave them out");
        PAL_TRY_SHOWS(app, "datasetCounts", "left out: 1");
        app.command("startRun");
        app.finish(1);
        QTRY_COMPARE(app.cells("rows", {0, 1}), "1|Right\n3|Right");
    }

    void takesTypedRowsAndDroppedFiles() {
        const DatasetsDriver app;
        DatasetsDriver::answerWith("typedRows", "What is 1 plus 1?\t2\nWhat is 3 plus 3?\t6");
        app.trigger("typeRows");
        PAL_TRY_SHOWS(app, "datasetCounts", "2 rows, all labelled");

        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(DatasetsDriver::sums(7))});
        QDragEnterEvent enter({}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(&app.find<QWidget>("datasetsPage"), &enter);
        QApplication::sendEvent(&app.find<QWidget>("datasetsPage"), &drop);
        PAL_TRY_SHOWS(app, "datasetCounts", "7 rows");
    }

    void downloadsAPublicSetWithItsCredit() {
        DatasetsDriver app;
        qputenv("PALWB_DATA_MIRROR", app.server.origin().toUtf8());
        const auto restore = qScopeGuard([] { qunsetenv("PALWB_DATA_MIRROR"); });
        const PublicSet set = *findPublicSet("gsm-hard");
        const Response whole{.body = QByteArray("{\"input\": \"How many?\", \"target\": 1}\n").repeated(set.rows)};
        app.server.respondWith({whole.stallingAfter(100), whole});
        choosePublicSet(set.name);
        app.trigger("publicSet");
        PAL_TRY_SHOWS(app, "dataMessage", set.credit);
        app.activate();
        app.press(Qt::SHIFT | Qt::Key_Escape);
        QTRY_COMPARE(app.text("dataMessage"), "");
        QVERIFY(!QFileInfo::exists(localPath(set)));

        choosePublicSet(set.name);
        app.trigger("publicSet");
        PAL_TRY_SHOWS(app, "datasetCounts", "1,319 rows");
        PAL_VERIFY_CONTAINS(app.text("datasetNotes"), creditOf(set));
    }

    void estimatesAndRunsEachTemplateWithEachModel() {
        const DatasetsDriver app;
        PAL_VERIFY_OK(addRecentModel({"openai:second", app.server.baseUrl()}));
        app.trigger("showSolve");
        PAL_VERIFY_OK(setPrice("openai:scripted", Price{1000, 1000}));
        app.openFile(DatasetsDriver::sums(9));
        app.find<QSpinBox>("rowLimit").setValue(1);
        app.tick("runTemplates", "dates");
        app.tick("runModels", "second");
        PAL_TRY_SHOWS(app, "estimate", "4 runs, for about $");
        QVERIFY(app.server.requests().isEmpty());
        app.press(Qt::CTRL | Qt::Key_Return);
        app.finish(1);
        QCOMPARE(app.text("runs"), "math v1: sums · second\ndates v1: sums · second\n"
                                   "math v1: sums · scripted\ndates v1: sums · scripted\n");
        QTRY_COMPARE(app.cells("rows", {0}), "1");
        app.clickRow("runs", 1);
        app.trigger("compareRuns");
        PAL_VERIFY_CONTAINS(app.find<QComboBox>("otherRun").currentText(), "Run 4: math v1, second");
    }

    void asksAgainOnlyIfToldAndRemembersItsData() {
        DatasetsDriver app;
        app.runSums(1);
        app.restart();
        app.showPage();
        app.finish(1);
        app.trigger("newRun");
        app.command("startRun");
        app.finish(2);
        QCOMPARE(app.server.requests().size(), 1);
        app.trigger("newRun");
        app.find<QCheckBox>("runAsksAgain").click();
        app.command("startRun");
        app.finish(3);
        QCOMPARE(app.server.requests().size(), 2);
    }

    void aBrokenTemplateStartsNothing() {
        const DatasetsDriver app;
        app.trigger("showSolve");
        app.type("templateEditor", "---\ntimeout: soon\n---\n{question}");
        app.trigger("showDatasets");
        app.openFile(DatasetsDriver::sums(2));
        app.command("startRun");
        PAL_TRY_SHOWS(app, "dataMessage", "has a mistake");
        QCOMPARE(app.text("runs"), "");
    }

    void offersToDownloadTheLocalModel() {
        const test::Driver app;
        DatasetsDriver::chooseFile(DatasetsDriver::sums(2));
        app.trigger("openDataset");
        QTRY_VERIFY(app.find<QAction>("startRun").isEnabled());
        app.trigger("startRun");
        PAL_TRY_SHOWS(app, "dataMessage", "is not on this computer yet");
    }
};

PAL_SUITE(DatasetSetupTest)
#include "dataset_setup_test.moc"
