#include "core/protocol/messages.h"
#include "core/sandbox/notebook.h"
#include "core/sandbox/sandbox.h"
#include "core/solve/artifacts.h"
#include "tests/support/suite.h"

#include <QFileInfo>

using namespace pal;

class ArtifactsTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Execution run(const std::string& program, bool trace = false) {
        return m_sandbox.runAndWait({program, {.limits = {.seconds = 60}}, trace});
    }

    static QString namesIn(const Execution& execution) {
        QStringList names;
        for (const Artifact& artifact : execution.artifacts) {
            names << QString::fromStdString(artifact.name);
        }
        return names.join(", ") + execution.error.value_or(Fault()).message;
    }

private slots:
    void aFigureComesOnceHoweverItIsShown() {
        for (const std::string ending :
             {"", "plt.show()", "plt.savefig('a.png')\nplt.show()", "plt.savefig('a.pdf')\nplt.close()"}) {
            const Execution ran = run(
                "import matplotlib.pyplot as plt\nanswer = 1\nplt.plot([1, 2])\nplt.title('$x^2$')\n" + ending, true);
            QCOMPARE(namesIn(ran), "$x^2$");
            QVERIFY(ran.artifacts[0].bytes.starts_with("\x89PNG"));
            QCOMPARE(ran.errorOutput, "");
        }
    }

    void figuresAreBoundedInNumberAndSize() {
        const Execution ran = run("import matplotlib.pyplot as plt\nanswer = 1\nplt.figure(figsize=(400, 2))\n"
                                  "for n in range(10):\n    plt.plot([n, 2])\n    plt.show()");
        QCOMPARE(ran.artifacts.size(), maxArtifactsOfAKind);
        PAL_VERIFY_CONTAINS(QString(ran.errorOutput), "left out");
    }

    void dataFramesComeAsCsv() {
        const Execution ran = run("import pandas as pd\nlong = pd.DataFrame({'k': ['a', 'b'] * 600, 'v': 1})\n"
                                  "sums = long.groupby('k').sum()\nsame = sums\nsums.plot.bar()\nanswer = 1");
        QCOMPARE(namesIn(ran), "Figure 1, long (the first 1,000 of 1,200 rows), sums");
        QCOMPARE(ran.artifacts[2].bytes, "k,v\na,600\nb,600\n");
    }

    void aLaterTurnCanBeTheFirstToDraw() {
        Job job{.program = "x = 1",
                .environment = {.limits = {.seconds = 60}},
                .turns = 2,
                .notebook = std::make_shared<Notebook>()};
        m_sandbox.runAndWait(job);
        job.program = "import pandas as pd\npd.Series([x, 2]).plot(title='Late')";
        QCOMPARE(namesIn(m_sandbox.runAndWait(job)), "Late");
    }

    void theHostRefusesWhatBreaksTheLimits() {
        using enum Artifact::Kind;
        const std::string png = run("import matplotlib.pyplot as plt\nanswer = plt.plot([1])").artifacts.at(0).bytes;
        const auto isTaken = [](const std::vector<Artifact>& artifacts) {
            return protocol::decodeReport(protocol::encode(Report{.answer = "1", .artifacts = artifacts})).has_value();
        };
        QVERIFY(isTaken({{Figure, "a", png}}));
        QVERIFY(!isTaken({{Figure, "a", "<svg/>"}}));
        QVERIFY(!isTaken({{Figure, "a", std::string(png).replace(17, 1, "\x7f")}}));
        QVERIFY(!isTaken({{Table, "a", std::string(maxArtifactBytes + 1, 'a')}}));
        QVERIFY(!isTaken({maxArtifactsOfAKind + 1, {Table, "a", "b"}}));
    }

    void aNameCannotLeaveTheFolder() {
        const QString folder = test::scratchPath("saved");
        const QStringList paths = saveArtifacts({{Artifact::Kind::Table, "../my table", "a\n1\n"}}, folder).value();
        QCOMPARE(paths, QStringList{folder + "/1-my-table.csv"});
        QCOMPARE(QFileInfo(paths[0]).size(), 4);
    }
};

PAL_SUITE(ArtifactsTest)
#include "artifacts_test.moc"
