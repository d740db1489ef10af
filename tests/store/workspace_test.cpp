#include "core/base/files.h"
#include "core/store/workspace.h"
#include "tests/support/suite.h"

#include <QDir>

#include <sys/resource.h>

#include <csignal>

using namespace pal;

namespace {

const char* const version1 = R"({"version": 1, "inputs": {"question": "Q", "unit": "kg"}, "template_origin": "dates",
            "unsaved_template": "", "model": "openai:m", "base_url": "localhost:1", "edits": [{"program": "a = 1", "inputs": {"question": "P"}}],
            "recording": {"model": "M", "template": "{question}", "inputs": {"question": "R"}, "replies": [{"text": "t", "truncated": true}]}})";

} // namespace

class WorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void opensAndKeepsVersion1() {
        QDir().mkpath(test::scratchPath("v1"));
        test::scratchFile("v1/workspace.json", version1);
        const WorkspaceFile file(test::scratchPath("v1"));
        for (int round = 0; round < 2; ++round) {
            const Workspace read = file.load().value().value();
            QVERIFY(read.inputs == Inputs({{"question", "Q"}, {"unit", "kg"}}) && read.templateOrigin == "dates" &&
                    read.unsavedTemplate == "");
            QVERIFY(read.model == ModelChoice({"openai:m", "localhost:1"}) && read.edits.at(0).program == "a = 1" &&
                    read.edits.at(0).inputs["question"] == "P");
            const Recording& recording = read.recording.value();
            QCOMPARE(recording.model + recording.templateText + recording.inputs["question"] +
                         recording.replies.at(0).text,
                     "M{question}Rt");
            QVERIFY(recording.replies.at(0).truncated);
            PAL_VERIFY_OK(file.save(read));
        }
    }

    void setsAsideWhatItCannotRead() {
        for (const auto& [folder, content] :
             {std::pair{"newer", "{\"version\": 99}"}, {"damaged", "{\"version\": 1, \"inp"}}) {
            QDir().mkpath(test::scratchPath(folder));
            test::scratchFile(folder + QString("/workspace.json"), content);
            const WorkspaceFile file(test::scratchPath(folder));
            const QString message = test::whyNot(file.load());
            PAL_VERIFY_OK(file.save({}));
            QCOMPARE(readTextFile(message.section(' ', -1).chopped(1), 100).value(), content);
        }
    }

    void twoWindowsKeepTheirOwnWork() {
        const WorkspaceFile first(test::scratchPath("two"));
        const WorkspaceFile second(test::scratchPath("two"));
        PAL_VERIFY_OK(first.save({.templateOrigin = "first"}));
        PAL_VERIFY_OK(second.save({.templateOrigin = "second"}));
        QCOMPARE(first.load().value().value().templateOrigin, "first");
    }

    void keepsNoSecretFromAnAddress() {
        const WorkspaceFile file(test::scratchPath("secret"));
        PAL_VERIFY_OK(file.save({.model = {"openai:m", "https://me:hunter2@localhost/@a/v1?key=hunter2"}}));
        QCOMPARE(file.load().value().value().model.baseUrl, "https://localhost/@a/v1");
    }

    void aFullDiskLeavesTheOldFileWhole() {
        const QString path = test::scratchFile("full.txt", "old");
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit tiny{8, before.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tiny);
        const Result<> written = writeFileAtomically(path, QByteArray(100, 'n'));
        setrlimit(RLIMIT_FSIZE, &before);
        PAL_VERIFY_CONTAINS(test::whyNot(written), "Cannot save");
        QCOMPARE(readTextFile(path, 100).value(), "old");
    }
};

PAL_SUITE(WorkspaceTest)
#include "workspace_test.moc"
