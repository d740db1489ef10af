#include "core/html/code_spans.h"
#include "core/prompt/library.h"
#include "core/solve/extract.h"
#include "core/solve/recording.h"
#include "tests/languages/languages.h"

using namespace pal;
using namespace pal::test;

class RepliesTest : public QObject {
    Q_OBJECT

    Solution ask(const QString& name, const QList<Reply>& replies) {
        const Recording recording{"a test", readTemplateText(name).value(), {{"question", "What is 2 of 3?"}}, replies};
        return QCoro::waitFor(solve(poseProblem(recording).value(), replayOf(recording), m_sandbox));
    }

    Sandbox m_sandbox;

private slots:
    void cleanup() { setAccess({}); }

    void findsTheProgram() {
        using enum Language;
        const QList<std::tuple<Language, QString, QString>> cases{
            {Sql, "Here's how:\n```sql\nSELECT 1\n```\nThen:\n```sqlite\nSELECT 2;\n```\nResult:\n```\n2\n```",
             "SELECT 1;\n\nSELECT 2;"},
            {Sql, "Select the rows like this:\n\nSELECT a\nFROM t;\n\nThis gives the rows.", "SELECT a\nFROM t;"},
            {Sql, "Use ```sql SELECT 1``` for it.", "SELECT 1"},
            {Sql, "```python\nanswer = 1\n```", ""},
            {Bash, "```\nwc -l < a\n```\nOutput:\n```\nten lines\n```", "wc -l < a"},
            {Bash, "```console\n$ wc -l a\n3 a\n```", "wc -l a"},
            {Bash, "```bash\necho 1\n```\nRun it:\n```bash\nchmod +x a.sh\n./a.sh\n```", "echo 1"},
            {Bash, "n=$(wc -l < a)\necho $n\n\nThis counts them.", "n=$(wc -l < a)\necho $n"},
            {Bash, "The answer is 3.", ""}};
        for (const auto& [language, reply, program] : cases) {
            QCOMPARE(extractProgram(reply, {.language = language}).text, program);
        }
    }

    void aColumnsTypeComesFromTheWholeFile() {
        attachOnly("sales.csv", "amount\n" + QByteArray("12345\n").repeated(60'000) + "unknown\n");
        PAL_VERIFY_CONTAINS(ask("sql", {{"SELECT 1"}}).attempts[0].request.messages.last().text, "amount TEXT");
    }

    void repairsInItsOwnLanguage() {
        attachOnly("My Pets.csv", "name,legs\nRex,4\n");
        const Solution query =
            ask("sql", {{"```sql\nSELECT feet FROM \"My Pets\"\n```"}, {"SELECT legs FROM \"My Pets\""}});
        QCOMPARE(query.result().answer, "4");
        PAL_VERIFY_CONTAINS(query.attempts[0].request.messages.last().text, "\"My Pets\"(name TEXT, legs INTEGER)");
        const QString repair = transcript(query.attempts[1].request.messages);
        PAL_VERIFY_CONTAINS(repair, "```sql\nSELECT feet");
        PAL_VERIFY_CONTAINS(repair, "whole SQL query again");

        const Solution script = ask("bash", {{"```bash\nwc -l pets.csv\n```"}, {"```bash\nn=7\necho $n\n```"}});
        PAL_VERIFY_CONTAINS(script.attempts[1].request.messages.last().text, "Line 1: wc -l pets.csv");
        QCOMPARE(script.result().answer, "7");
        QVERIFY(script.attempts[1].hints.isEmpty());
    }

    void refusesWhatOnlyPythonCanDo() {
        PAL_VERIFY_CONTAINS(whyNot(parseTemplate("---\nlanguage: sql\nanswer: var:x\n---\n{question}")),
                            "only with Python");
        PAL_VERIFY_CONTAINS(whyNot(parseTemplate("---\nlanguage: perl\n---\n{question}")), "python, sql or bash");
    }

    void coloursEachLanguage() {
        const auto coloured = [](const QString& code, Language language) {
            QStringList spans;
            for (const auto& [kind, start, length] : codeSpans(code, language)) {
                spans << QString("csknf").at(static_cast<int>(kind)) + (':' + code.mid(start, length));
            }
            return spans.join(' ');
        };
        QCOMPARE(coloured("select sum(\"it's\"), 'a' -- 1", Language::Sql), "k:select f:sum s:'a' c:-- 1");
        QCOMPARE(coloured("if grep -c 'a' f; then n=$#; fi # x", Language::Bash),
                 "k:if f:grep s:'a' k:then n:$# k:fi c:# x");
    }
};

PAL_SUITE(RepliesTest)
#include "replies_test.moc"
