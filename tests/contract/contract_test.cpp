#include "core/author/checker.h"
#include "core/model/open_model.h"
#include "core/prompt/library.h"
#include "core/solve/answer.h"
#include "core/solve/recording.h"
#include "tests/support/scripted_server.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonDocument>
#include <QProcess>
#include <QRandomGenerator>

using namespace pal;

namespace {

QString withHeader(const QString& header) {
    return "---\n" + header + "\n---\n{question}";
}

const QByteArray petApi = "openapi: 3.0.3\n"
                          "info: {title: Not for the model}\n"
                          "components:\n"
                          "  schemas:\n"
                          "    Pet:\n"
                          "      type: object\n"
                          "      required: [age]\n"
                          "      properties:\n"
                          "        age: {type: integer, minimum: 0, exclusiveMinimum: true}\n"
                          "        owner: {$ref: '#/components/schemas/Owner'}\n"
                          "    Owner: {type: string, nullable: true}\n"
                          "    Unused: {type: string}\n";

struct Case {
    QString header;
    QString program;
    QString shown; ///< The whole answer, or after "!" a part of why it is invalid.
};

} // namespace

class ContractTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Solution solveWith(const QString& text, const QStringList& replies) {
        Recording recording{"a test", text, {{"question", "Which?"}}};
        for (const QString& reply : replies) {
            recording.replies << Reply{reply};
        }
        return QCoro::waitFor(solve(poseProblem(recording).value(), replayOf(recording), m_sandbox));
    }

    void verify(const QList<Case>& cases) {
        for (const auto& [header, program, shown] : cases) {
            const QString text = withHeader("modules: '*'\n" + header);
            PAL_VERIFY_OK(parseTemplate(text));
            const bool isDirect = header.contains("method: direct");
            const Execution result = solveWith(text, {isDirect ? program : "```python\n" + program + "\n```"}).result();
            const QString got = result.answer.value_or('!' + result.error.value_or(Fault()).message);
            const bool isRight = shown.startsWith('!')
                                     ? result.outcome == Outcome::InvalidAnswer && got.contains(shown.sliced(1))
                                     : got == shown;
            QTest::qVerify(isRight, "isRight", qPrintable(program + "\ngave " + got), __FILE__, __LINE__);
        }
    }

    static std::pair<int, QString> palwb(const QStringList& arguments, const QByteArray& input = {}) {
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(besideProgram("palwb"), arguments);
        process.write(input);
        process.closeWriteChannel();
        const bool ended = QTest::qWaitFor([&] { return process.state() == QProcess::NotRunning; }, 60'000);
        return {ended ? process.exitCode() : -1, process.readAll()};
    }

private slots:
    void aSignatureDeclaresInputsAndOutputs() {
        const Result<Template> source = parseTemplate(
            "---\nsignature: scenario, year: int, unit: km | mi, question -> growth: float, best: str # why\n"
            "---\n{outputs}\n{scenario} {year} {unit} {question}");
        PAL_VERIFY_OK(source);
        QCOMPARE(source->inputs, QStringList({"scenario", "year", "unit"}));
        QCOMPARE(outputNames(*source), QStringList({"growth", "best"}));
        QCOMPARE(outputsOf(*source, "{\"growth\": 1.5, \"best\": \"A\"}"), Inputs({{"growth", "1.5"}, {"best", "A"}}));
        Inputs inputs{{"question", "q"}, {"scenario", "s"}, {"year", "2020"}, {"unit", "km"}};
        PAL_VERIFY_CONTAINS(render(*source, inputs).value().first().text, "- `growth`: a number.");
        inputs["unit"] = "au";
        PAL_VERIFY_CONTAINS(test::whyNot(render(*source, inputs)), "one of");
        inputs["year"] = "soon";
        PAL_VERIFY_CONTAINS(test::whyNot(render(*source, inputs)), "wrong type");
    }

    void outputsHaveTheirTypes() {
        const QString two = "signature: question -> growth: float, best: A | B";
        const QString both = "{\"growth\": 1.5, \"best\": \"A\"}";
        verify(
            {{two, "best = 'A'\ngrowth = 1.5\nresult = 3", both},
             {two, "def solution():\n    return dict(growth=1.5, best='A', other=1)", both},
             {two, "growth = '1.5'\nbest = 'A'", "!$.growth: expected a number, but got the text"},
             {two, "growth = True\nbest = 'A'", "!$.growth"},
             {two, "growth = 1\nbest = 'C'", "!$.best: expected one of [\"A\", \"B\"]"},
             {two, "growth = 1\nprint(growth)", "!$.best: expected one of"},
             {two, "answer = (1.5, 'A')", "!a value for each of `growth`, `best`"},
             {"outputs: {n: int}", "n = 4\nanswer = 5", "4"},
             {"outputs: {n: int}", "answer = {'n': 4}", "4"},
             {"outputs: {n: int}", "print(4.5)", "!whole number"},
             {"outputs: {size: [low, high]}", "size = 'mid'", "!one of"},
             {"signature: question -> days: list[date]", "import datetime\ndays = [datetime.date(2024, 2, 29)]",
              "[\"2024-02-29\"]"},
             {"signature: question -> days: list[date]", "days = ['2024-02-29', '2023-02-29']", "!$[1]"},
             {"outputs:\n  ok: bool\n  p: {schema: {$defs: {n: {minimum: 1}}, items: {$ref: '#/$defs/n'}}}",
              "ok = True\np = [1, 0]", "!$.p[1]: 0 is less"},
             {"schema: {type: string, maxLength: 2}", "answer = '12'", "12"},
             {"answer_type: number\nassert: 0 < answer < 1", "from fractions import *\nanswer = Fraction(1, 4)", "1/4"},
             {"outputs: [a, b]\nassert: a < b", "a, b = 2, 1", "!`a < b` must be true"}});
    }

    void theReasonGoesBackAndTheResponseLeavesTheAnswer() {
        const Solution solution = solveWith(
            withHeader("signature: question -> day: date\nresponse: {question} Note: the party is on {answer}."),
            {"day = 'soon'", "day = '2025-03-01'"});
        QCOMPARE(solution.attempts[0].execution.outcome, Outcome::InvalidAnswer);
        PAL_VERIFY_CONTAINS(solution.attempts[1].request.messages.last().text, "Expected a date");
        QCOMPARE(solution.result().answer, "2025-03-01");
        QCOMPARE(finalText(solution.deciding()), "Which? Note: the party is on 2025-03-01.");
    }

    void programsBuildDocuments() {
        const QString frame = "import pandas as pd\nf = pd.DataFrame({'k': ['a', 'a'], 'v': [1, 2]})\n";
        verify({{"format: json", "import json\nprint(json.dumps({'a': [1]}, indent=1))", "{\n \"a\": [\n  1\n ]\n}"},
                {"format: json", frame + "answer = f.describe().head(1)", R"([{"index": "count", "v": 2.0}])"},
                {"signature: question -> answer: int, value: int\nassert: answer > value", "answer = 2\nvalue = 1",
                 R"({"answer": 2, "value": 1})"},
                {"format: json", "print('Here:')\nprint('{}')", "!not valid JSON"},
                {"format: json", "answer = {'a': float('nan')}", "!$.a is NaN"},
                {"format: json", "answer = {1: 1, '1': 2}", "!twice"},
                {"format: json", "answer = [object()]", "!cannot be written as JSON"},
                {"format: json", "answer = []\nanswer.append(answer)", "!cannot be written as JSON"},
                {"format: json", "answer = []\nfor _ in range(70): answer = [answer]", "!64 levels"},
                {"format: json",
                 "import datetime, decimal, numpy\n"
                 "answer = {datetime.date(2024, 1, 2): [decimal.Decimal('1.5'), numpy.int64(2), {3}, 10**25]}",
                 "{\"2024-01-02\": [1.5, 2, [3], 10000000000000000000000000]}"},
                {"format: json", "import pydantic\nclass P(pydantic.BaseModel):\n    n: int\nanswer = [P(n='3')]",
                 "[{\"n\": 3}]"},
                {"format: json", frame + "answer = f.groupby('k').sum()", "[{\"k\": \"a\", \"v\": 3}]"},
                {"format: csv", frame + "answer = f", "k,v\na,1\na,2"},
                {"format: csv", "answer = {'a': ['x,y'], 'b': [None]}", "a,b\n\"x,y\","},
                {"format: csv", "answer = [['a', 'b'], [1]]", "!row 2 has 1 cells"},
                {"format: csv", "answer = [{'a': 1}, {'b': 1}]", "!$[1] has the keys"},
                {"format: yaml", "answer = {'b': (1, 'no'), 'a': None}", "b:\n  - 1\n  - \"no\"\na: null"},
                {"format: yaml", "answer = [[1e20, {}], {'1e3': ['a: b ', '\\x85']}]",
                 "- - 1.0e+20\n  - {}\n- \"1e3\":\n    - \"a: b \"\n    - \"\\u0085\""},
                {"format: yaml", "import yaml\nprint(yaml.dump({'a': (1,)}))", "!only plain data"},
                {"format: xml", "from lxml import etree\nanswer = etree.Element('a', k='<')", "<a k=\"&lt;\"/>"},
                {"format: xml", "import xml.etree.ElementTree as E\nanswer = E.tostring(E.Element('a'))", "<a />"},
                {"format: xml", "answer = {'a': 1}", "!not an element"},
                {"method: direct\nformat: json", "<think>hm</think>Here:\n```json\n[1]\n```", "[1]"},
                {"method: direct\nformat: json", "[1]\nDone.", "!more text follows"}});
    }

    void breachesAreNamedByTheirPaths() {
        const QString prices = "format: json\nassert:\n  $.items[*].price: value > 0";
        const QString rows =
            "format: csv\nschema: {type: object, properties: {zip: {type: string}, n: {type: integer}}}";
        const QString xsd =
            "schema: <schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='n' type='int'/></schema>";
        verify({{prices, "answer = {'items': [{'price': 1}, {'price': 0}]}", "!$.items[1].price: `value > 0`"},
                {prices, "answer = {'items': [{}]}", "!$.items[0].price: `value > 0` must be true, but it is missing"},
                {prices, "answer = {'items': [{'price': 'x'}]}", "!raised TypeError"},
                {prices, "answer = {'items': []}", "{\"items\": []}"},
                {"format: yaml\nschema: {properties: {d: {format: date}}}", "answer = {'d': '2023-02-29'}", "!$.d:"},
                {rows, "answer = 'zip,n\\n123,4'", "zip,n\n123,4"},
                {rows, "answer = 'zip,n\\n1,4\\n1,4.5'", "!$[1].n: 4.5 is not"},
                {xsd, "answer = '<n>4</n>'", "<n>4</n>"},
                {xsd, "answer = '<n>x</n>'", "!/n: "},
                {"format: xml\nassert: {//b/@k: int(value) < 2}", "answer = '<a><b k=\"1\"/><b k=\"2\"/></a>'",
                 "!/a/b[2]/@k"}});
    }

    void anAssertionOnAnInputSparesTheExamples() {
        const QString text =
            "---\nassert: answer == len(question)\n---\nQ: a\nanswer = 9\n%% expect: 9\n\nQ: {question}";
        QCOMPARE(Checker(m_sandbox).check(text).flaws.size(), 0);
        QCOMPARE(solveWith(text, {"answer = 9", "answer = 6"}).attempts.size(), 2);
    }

    void badDeclarationsAreRefusedWithTheirLine() {
        for (const auto& [header, why] : std::initializer_list<std::pair<QString, QString>>{
                 {"signature: question", "->"},
                 {"signature: question -> a: flaot", "“flaot”"},
                 {"signature: question -> a: list[int", "closed"},
                 {"signature: question -> a, a", "twice"},
                 {"signature: a -> a", "twice"},
                 {"signature: question -> two words", "variable"},
                 {"signature: question -> a: int | None", "one type"},
                 {"schema: {$ref: 'other.json'}", "a file or the network"},
                 {"schema: {properties: {default: {$ref: '#/$defs/absent'}}}", "points at nothing"},
                 {"schema: &a {items: *a}", "deeper"},
                 {"schema: '{\"a\": }'", "not valid JSON"},
                 {"schema: {type: object}\nformat: xml", "XML Schema"},
                 {"function: f", "method: direct"},
                 {"format: toml", "json, xml"}}) {
            const Result<Template> source = parseTemplate(withHeader(header));
            PAL_VERIFY_CONTAINS(test::whyNot(source), why);
            QCOMPARE(source.error().line, 2);
        }
    }

    void aDamagedSignatureIsReadOrRefused() {
        QRandomGenerator random(3);
        const QString signs = ",:|[]'\"->{ #a";
        for (int round = 0; round < 1000; ++round) {
            QString line = "a: int, question -> b: list[Literal['x', \"y\"]], c: p | q";
            for (int edits = random.bounded(1, 4); edits > 0; --edits) {
                line.replace(random.bounded(line.size()), random.bounded(3), signs[random.bounded(signs.size())]);
            }
            const Result<Template> source = parseTemplate(withHeader("signature: " + line));
            QVERIFY2(source ? !outputNames(*source).contains(QString()) : source.error().line >= 2, qPrintable(line));
        }
    }

    void anInvalidSchemaCostsNoRequest() {
        test::ScriptedServer server;
        server.replyWith({"answer = 1"});
        const QString remote = server.origin() + "/s.xsd";
        for (const auto& [header, why] : std::initializer_list<std::pair<QString, QString>>{
                 {"schema: {properties: {a: {type: strng}}}", "$.properties.a.type"},
                 {"schema: {pattern: '('}", "regex"},
                 {"assert: answer >", "not a Python expression"},
                 {"assert: {items: value}", "path"},
                 {"schema: <schema xmlns='http://www.w3.org/2001/XMLSchema'><include schemaLocation='" + remote +
                      "'/></schema>",
                  "a file or the network"}}) {
            const Problem problem = poseProblem(parseTemplate(withHeader(header)).value(), {{"question", "?"}}).value();
            const Solution solution =
                QCoro::waitFor(solve(problem, openModel({"openai:m", server.baseUrl()}).value(), m_sandbox));
            QVERIFY(solution.halted);
            PAL_VERIFY_CONTAINS(solution.result().error.value().message, why);
            const Flaw flaw = Checker(m_sandbox).check(withHeader(header)).flaws.value(0);
            PAL_VERIFY_CONTAINS(flaw.message, why);
            QCOMPARE(flaw.line, 2);
        }
        const QString path = test::scratchFile("bad.pal", withHeader("schema: {type: strng}").toUtf8());
        QCOMPARE(palwb({"ask", "?", "-t", path, "-m", "openai:m", "--base-url", server.baseUrl()}).first, 2);
        QCOMPARE(server.requests().size(), 0);
    }

    void anOpenApiSchemaGoesIntoTheText() {
        test::scratchFile("api.yaml", petApi);
        const QString path = test::scratchFile("pet.pal", withHeader("schema: api.yaml#Pet # a pet").toUtf8());
        const Result<QString> text = readTemplateText(path);
        PAL_VERIFY_OK(text);
        QVERIFY(!text->contains("Unused") && !text->contains("Not for the model") && !text->contains("api.yaml"));
        QCOMPARE(text->count('\n'), 3);
        QVERIFY(solveWith(*text, {"answer = {'age': 1, 'owner': None}"}).result().answer);
        PAL_VERIFY_CONTAINS(solveWith(*text, {"answer = {'age': 0}"}).result().error.value().message, "$.age");
        PAL_VERIFY_CONTAINS(solveWith(*text, {"answer = {'age': 1, 'owner': 2}"}).result().error.value().message,
                            "$.owner");
        QVERIFY(!poseProblem(Recording{"", readTemplateAsWritten(path).value(), {{"question", "?"}}}));
    }

    void aTemplateReadsOnlySchemasBesideIt() {
        QVERIFY(QDir().mkpath(test::scratchPath("own")));
        const QString outside = test::scratchFile("api.yaml", petApi);
        QVERIFY(QFile::link(outside, test::scratchPath("own/link.yaml")));
        test::scratchFile("own/keys.json", "{\"key\": \"secret\"}");
        test::scratchFile("own/api.yaml", petApi);
        QVERIFY(QFile::link(test::scratchPath("own/keys.json"), test::scratchPath("own/keys.json#x.schema.json")));
        for (const auto& [reference, why] :
             std::initializer_list<std::pair<QString, QString>>{{"../api.yaml#Pet", "own folder"},
                                                                {outside + "#Pet", "own folder"},
                                                                {"link.yaml#Pet", "own folder"},
                                                                {"keys.json", "does not show itself"},
                                                                {"keys.json#x.schema.json", "does not show itself"},
                                                                {"api.yaml#/info", "It has: Pet, Owner"}}) {
            const QString header = "outputs:\n  a: {schema: '" + reference + "'}";
            const Result<QString> text = readTemplateText(test::scratchFile("own/t.pal", withHeader(header).toUtf8()));
            PAL_VERIFY_CONTAINS(test::whyNot(text), why);
            QCOMPARE(text.error().line, 3);
        }
    }

    void theCommandLineKeepsTheContract() {
        const QString path =
            test::scratchFile("n.pal", withHeader("signature: question -> n: int\nresponse: There are {n}.").toUtf8());
        QCOMPARE(palwb({"exec", "-", "-t", path}, "n = 3").second, "Answer: 3\nThere are 3.\n");
        PAL_VERIFY_CONTAINS(palwb({"exec", "-", "-t", path}, "n = 3.5").second, "invalid_answer");
        const QString replay = "replay:" + test::scratchFile("r.jsonl", "{\"question\": \"?\", \"reply\": \"n = 3\"}");
        QVERIFY(palwb({"ask", "?", "-t", path, "-m", replay}).second.endsWith("There are 3.\n"));
        const auto json =
            QJsonDocument::fromJson(palwb({"ask", "?", "-t", path, "-m", replay, "--json"}).second.toUtf8());
        QCOMPARE(json["answer"], "3");
        QCOMPARE(json["response"], "There are 3.");
        const QString schema = test::scratchFile("api.yaml", petApi) + "#Pet";
        PAL_VERIFY_CONTAINS(palwb({"exec", "-", "-t", "json", "--schema", schema}, "answer = {}").second, "'age'");
        PAL_VERIFY_CONTAINS(palwb({"render", "?", "-t", "json-direct", "--schema", schema}).second, "\"age\"");
    }
};

PAL_SUITE(ContractTest)
#include "contract_test.moc"
