#include "core/base/files.h"
#include "tests/optimise/pupil.h"
#include "tests/ui/datasets_driver.h"

#include <QDialog>
#include <QPushButton>
#include <QSpinBox>

using namespace pal;
using namespace pal::test;

class OptimisingTest : public QObject {
    Q_OBJECT

    static void start(DatasetsDriver& app, int rows) {
        app.openFile(pupil::dataset(1, rows));
        app.command("optimise");
        app.find<QSpinBox>("optimiseCalls").setValue(160);
        app.find<QPushButton>("startOptimising").click();
    }

    static bool isReviewing(const DatasetsDriver& app) {
        return QTest::qWaitFor([&] { return app.window->findChild<QWidget*>("optimiseHeadline") != nullptr; }, 60'000);
    }

private slots:
    void isCancelledAndResumedAndReviewed() {
        DatasetsDriver app;
        const QString own = app.text("templateEditor");
        app.server.respondBy([&](const ReceivedRequest& request) {
            return app.server.requests().size() <= 8 ? pupil::reply(request) : Response::chatThatStalls();
        });
        start(app, 300);
        QTRY_COMPARE_WITH_TIMEOUT(app.server.stalledConnections(), 8, 20'000);
        PAL_TRY_SHOWS(app, "optimiseProgress", "training rows");
        app.find<QDialog>("optimiseDialog").reject();
        PAL_TRY_SHOWS(app, "optimiseMessage", "Start goes on from here");
        QTRY_COMPARE(app.server.stalledConnections(), 0);

        app.server.respondBy(pupil::reply);
        app.find<QPushButton>("startOptimising").click();
        QVERIFY(isReviewing(app));
        PAL_TRY_SHOWS(app, "optimiseFindings", QString("%1 of 160 model calls").arg(app.server.requests().size()));
        PAL_TRY_SHOWS(app, "optimiseDiff", "+ Q: A lawn");
        PAL_TRY_SHOWS(app, "optimiseStandings", "The original");
        QCOMPARE(app.text("templateEditor"), own);
        QVERIFY(app.window->findChild<QPushButton*>("startOptimising") == nullptr);

        app.find<QPushButton>("compareTestRuns").click();
        PAL_TRY_SHOWS(app, "runTitle", "Run 2: math (optimised)");
        QTRY_VERIFY(!app.cells("changedRows", {0}).isEmpty());

        const QString path = scratchPath("better.pal");
        DatasetsDriver::chooseFile(path);
        app.find<QPushButton>("saveOptimised").click();
        PAL_TRY_SHOWS(app, "templateEditor", "Q: A lawn");
        QCOMPARE(readTextFile(path, 1 << 20).value_or(""), app.text("templateEditor"));
    }

    void saysWhyItCannotStart() {
        DatasetsDriver app;
        start(app, 12);
        PAL_TRY_SHOWS(app, "optimiseMessage", "too few rows");
        QVERIFY(app.server.requests().isEmpty());
    }

    void mayBeClosedWhileItWorks() {
        DatasetsDriver app;
        app.server.respondWith({Response::chatThatStalls()});
        start(app, 300);
        QTRY_COMPARE_WITH_TIMEOUT(app.server.stalledConnections(), 8, 20'000);
        app.killAndRestart();
        QTRY_COMPARE(app.server.stalledConnections(), 0);
    }
};

PAL_SUITE(OptimisingTest)
#include "optimising_test.moc"
