#include "core/model/local_files.h"
#include "core/model/prices.h"
#include "core/model/server.h"
#include "tests/model/asking.h"
#include "tests/model/stand_ins.h"
#include "tests/model/wire_samples.h"
#include "tests/ui/driver.h"

#include <QComboBox>
#include <QCryptographicHash>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QStackedWidget>

using namespace pal;
using namespace pal::test;

namespace {

/// The window with its model settings open. Servers are looked for only where the test has one, or has closed one.
struct Settings : Driver {
    Settings() {
        forgetProviderVariables();
        useFakeKeychain();
        if (!setUsualAddress(*findProvider("lmstudio"), ScriptedServer::unreachableUrl()) ||
            !setUsualAddress(*findProvider("ollama"), ollama.origin())) {
            qFatal("The addresses could not be saved");
        }
        ollama.respondBy([](const ReceivedRequest& request) {
            return request.path == "/api/tags" ? ollamaTags : ollamaStream("stop");
        });
        trigger("modelSettings");
    }

    void showPage(const QString& title) const {
        auto& kinds = find<QListWidget>("modelKinds");
        kinds.setCurrentItem(kinds.findItems(title, Qt::MatchExactly).value(0));
    }

    template <typename Part>
    [[nodiscard]] Part& onPage(const char* name) const {
        return *find<QWidget>("modelsDialog").findChild<QStackedWidget*>()->currentWidget()->findChild<Part*>(name);
    }

    void fill(const char* name, const QString& text) const {
        auto& field = onPage<QLineEdit>(name);
        field.selectAll();
        QTest::keyClicks(&field, text);
    }

    void click(const char* name) const { find<QPushButton>(name).click(); }
    [[nodiscard]] QString chosen() const { return find<QComboBox>("modelChoice").currentText(); }

    ScriptedServer ollama;
};

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void aRunningOllamaIsOfferedAndThenStaysInTheList() {
        const Settings app;
        PAL_TRY_SHOWS(app, "runningOffer", "Running on this computer: Ollama.");
        app.clickButton("Show Ollama");
        QTRY_VERIFY(app.find<QPushButton>("useModel").isEnabled() && app.find<QWidget>("ollamaPage").isVisible());
        app.click("useModel");
        PAL_VERIFY_CONTAINS(app.chosen(), "tiny:latest");
        QVERIFY(!app.find<QWidget>("modelsDialog").isVisible());

        auto& list = app.find<QComboBox>("modelChoice");
        QTest::keyClick(&list, Qt::Key_Down);
        PAL_VERIFY_CONTAINS(app.chosen(), defaultLocalModel().title);
        QTest::keyClick(&list, Qt::Key_Up);
        app.trigger("run");
        PAL_TRY_SHOWS(app, "programAuthor", "tiny:latest");
    }

    void aServerIsSetUpTestedAndPriced() {
        Settings app;
        app.server.respondBy([](const ReceivedRequest& request) {
            return request.headers["authorization"] != "Bearer sk-typed" ? Response::error(401, "<b>Who?</b>")
                   : request.method == "GET"                             ? openAiList
                                                                         : Response::chat("ready");
        });
        app.showPage("Other server");
        app.fill("modelAddress", app.server.baseUrl());
        app.fill("modelName", "a");
        QCoreApplication::processEvents();
        QVERIFY(app.server.requests().isEmpty());
        app.click("testModel");
        PAL_TRY_SHOWS(app, "testResult", "<b>Who?</b>");

        app.fill("modelKey", "sk-typed");
        app.onPage<QPushButton>("saveKey").click();
        QTRY_COMPARE(app.onPage<QListWidget>("serverModels").count(), 2);
        QCOMPARE(app.onPage<QLineEdit>("modelKey").text(), "");
        PAL_VERIFY_CONTAINS(app.onPage<QLabel>("keyState").text(), "the keychain");
        app.click("testModel");
        PAL_TRY_SHOWS(app, "testResult", "a answered in");

        QCOMPARE(usualAddress(*findProvider("compatible")), "");

        app.type("promptPrice", "0,5");
        app.type("replyPrice", "much");
        app.click("useModel");
        PAL_VERIFY_CONTAINS(app.text("testResult"), "A price is in dollars");
        app.type("replyPrice", "$2");
        app.click("useModel");
        PAL_VERIFY_CONTAINS(app.chosen(), "a (127.0.0.1:");
        QCOMPARE(usualAddress(*findProvider("compatible")), app.server.baseUrl());
        QCOMPARE(costOf({"compatible:a"}, 1'000'000, 1'000'000), 2.5);
    }

    void aKeyThatCannotBeKeptStaysInItsField() {
        const Settings app;
        qputenv("PALWB_KEYCHAIN", scratchProgram("refusing", "#!/bin/sh\necho Locked >&2\nexit 1\n").toUtf8());
        app.showPage("Other server");
        app.fill("modelAddress", app.server.baseUrl());
        app.fill("modelName", "a");
        app.fill("modelKey", "sk-typed");
        app.click("useModel");
        PAL_TRY_SHOWS(app, "testResult", "(Locked)");
        QCOMPARE(app.onPage<QLineEdit>("modelKey").text(), "sk-typed");
        PAL_VERIFY_CONTAINS(app.chosen(), defaultLocalModel().title);
    }

    void aLocalModelIsDownloadedChosenAndDeleted() {
        Settings app;
        const QByteArray file = "GGUF" + QByteArray(96, 'g');
        const Response facts{
            .headers = {{"x-linked-size", "100"},
                        {"x-linked-etag", QCryptographicHash::hash(file, QCryptographicHash::Sha256).toHex()}}};
        qputenv("HF_ENDPOINT", app.server.origin().toUtf8());
        app.server.respondWith({facts, Response{.body = file}.stallingAfter(10), facts, Response{.body = file}});
        app.clickRow("localModels", 2);
        app.click("downloadModel");
        QTRY_COMPARE(localFiles()[2].bytesOnDisk, 10);
        app.clickButton("Cancel");
        PAL_TRY_SHOWS(app, "localModels", "partly downloaded");
        app.click("downloadModel");
        PAL_TRY_SHOWS(app, "downloadMessage", "has been downloaded");
        app.click("useModel");
        PAL_VERIFY_CONTAINS(app.chosen(), "granite");

        app.trigger("modelSettings");
        Driver::answerDialog([](QWidget& box) { qobject_cast<QMessageBox*>(&box)->button(QMessageBox::Yes)->click(); });
        app.click("deleteModel");
        QTRY_COMPARE(localFiles()[2].state, LocalFile::State::Absent);
    }

    void closingTheWindowEndsATest() {
        Settings app;
        app.server.respondWith({Response::chatThatStalls()});
        app.showPage("Other server");
        app.fill("modelAddress", app.server.baseUrl());
        app.fill("modelName", "a");
        app.click("testModel");
        QTRY_COMPARE(app.server.stalledConnections(), 1);
        app.window.reset();
        QTRY_COMPARE(app.server.stalledConnections(), 0);
    }
};

PAL_SUITE(ModelsTest)
#include "models_test.moc"
