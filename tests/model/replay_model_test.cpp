#include "core/model/replay_model.h"
#include "tests/model/asking.h"
#include "tests/support/suite.h"

using namespace pal;
using namespace pal::test;

namespace {

ModelResult replay(Model& model, const QString& question, int turn) {
    Request request = requestFor(question, {"\nQ:"});
    request.turn = turn;
    return Asking(model, request).result();
}

} // namespace

class ReplayModelTest : public QObject {
    Q_OBJECT

private slots:
    void picksByQuestionAndTurn() {
        ReplayModel model("tiny", {{"A?", {{"first"}, {"second\nQ: more", true}}}, {"B?", {{"other", true}}}});
        QCOMPARE(model.name(), "tiny (recorded)");
        QCOMPARE(textOf(replay(model, "A?", 1)), "second");
        QVERIFY(!replay(model, "A?", 1).value().truncated);
        QVERIFY(replay(model, "B?", 0).value().truncated);
        QCOMPARE(Asking(model, requestFor("A?")).texts, QStringList{"first"});
        QCOMPARE(replay(model, "A?", 2).error().kind, ModelError::Kind::OutOfReplies);
        QCOMPARE(replay(model, "C?", 0).error().kind, ModelError::Kind::Failed);
    }

    void readsFilesAsOtherToolsWriteThem() {
        const QByteArray lines = "\xEF\xBB\xBF"
                                 R"({"Question": " A\r\nB? ", "REPLY": "first", "model": "tiny"})"
                                 "\r\n\r\n"
                                 R"({"question": "A\nB?", "reply": "second", "Model": "tiny"})";
        const auto model = ReplayModel::fromFile(scratchFile("replies.jsonl", lines));
        PAL_VERIFY_OK(model);
        QCOMPARE((*model)->name(), "tiny (recorded)");
        QCOMPARE(textOf(replay(**model, "A\nB?\n", 0)), "first");
        QCOMPARE(textOf(replay(**model, "A\r\nB?", 1)), "second");

        const QByteArray mixed = lines + "\n" + R"({"question": "C?", "reply": "third", "model": "other"})";
        QCOMPARE(ReplayModel::fromFile(scratchFile("mixed.jsonl", mixed)).value()->name(), "mixed.jsonl (recorded)");
    }

    void namesTheBadLine_data() {
        QTest::addColumn<QString>("fault");
        QTest::newRow(R"({"question": "A?", )") << "is not JSON";
        QTest::newRow(R"({"question": "A?", "reply": 4})") << "has no text for “reply”";
        QTest::newRow("[]") << "has no text for “question”";
    }

    void namesTheBadLine() {
        QFETCH(QString, fault);
        const QByteArray goodLine = R"({"question": "A?", "reply": ""})";
        const QString path = scratchFile("bad.jsonl", goodLine + "\n\n" + QTest::currentDataTag());
        PAL_VERIFY_CONTAINS(errorOf(ReplayModel::fromFile(path)), "Line 3 of " + path + ' ' + fault);
    }

    void refusesAnEmptyFile() {
        PAL_VERIFY_CONTAINS(errorOf(ReplayModel::fromFile(scratchFile("empty.jsonl", "\n"))), "holds no replies");
    }
};

PAL_SUITE(ReplayModelTest)
#include "replay_model_test.moc"
