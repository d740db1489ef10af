#include "core/answer/document/document.h"
#include "core/answer/document/same_content.h"
#include "core/answer/grade.h"
#include "core/answer/same_answer.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QRandomGenerator>

using namespace pal;

namespace {

QString readAs(Format format, const QString& text) {
    const Result<Datum> read = readDocument(text, format);
    return read ? toJson(*read) : read.error().message;
}

Datum randomDatum(QRandomGenerator& random, int depth) {
    static const QStringList scalars{"null",           "true", "-12", "0.50", "123456789012345678901234567890",
                                     "é \"\\\n\x01: #"};
    if (depth > 0 && random.bounded(5) < depth) {
        return Datum::ofPlain(scalars[random.bounded(scalars.size())]);
    }
    Datum datum{random.bounded(2) == 0 ? Datum::Kind::List : Datum::Kind::Map};
    for (int count = random.bounded(5); count > 0; --count) {
        datum.items.emplace_back(randomDatum(random, depth + 1)).name = QString("k\t%1").arg(count);
    }
    return datum;
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachFormat() {
        QCOMPARE(readAs(Format::Json, "{\"b\":[1.10,null],\"a\":\"\\u00e9\"}"), "{\"b\": [1.10, null], \"a\": \"é\"}");
        QCOMPARE(readAs(Format::Yaml, "a: &x [1, '2', no, ~, .5, 007]\nb: *x"),
                 "{\"a\": [1, \"2\", \"no\", null, 0.5, \"007\"], \"b\": [1, \"2\", \"no\", null, 0.5, \"007\"]}");
        QCOMPARE(readAs(Format::Csv, "a,b\r\n\"x,\"\"\ny\", 2\r\n,"),
                 "[{\"a\": \"x,\\\"\\ny\", \"b\": \" 2\"}, {\"a\": \"\", \"b\": \"\"}]");
        QCOMPARE(readAs(Format::Xml, "<?xml version='1.0'?><a k='1'>\n<b>x &amp; <![CDATA[<!DOCTYPE]]></b></a>"),
                 "{\"@k\": \"1\", \"b\": {\"#text\": \"x & <!DOCTYPE\"}}");
    }

    void refusesWhatIsNotStrict() {
        using enum Format;
        QString bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
        for (int level = 1; level < 12; ++level) {
            bomb += QString("a%1: &a%1 [").arg(level) + QString("*a%1, ").arg(level - 1).repeated(8) + "]\n";
        }
        bomb.replace(" x,", ' ' + QString(5000, 'x') + ',');
        for (const auto& [format, text, reason] : std::initializer_list<std::tuple<Format, QString, QString>>{
                 {Json, "{\"a\": [{\"k\": 1, \"k\": 2}]}", "$.a[0] has the key “k” twice"},
                 {Json, "{\"a b\": [1, NaN]}", "$[\"a b\"][1] is NaN"},
                 {Json, "[-Infinity]", "$[0] is NaN or infinite"},
                 {Json, "{} Hope that helps!", "more text follows"},
                 {Json, "{'a': 1}", "not valid JSON"},
                 {Json, "[1,]", "at $[1]"},
                 {Json, QString("[1]") + QChar() + "x", "null character"},
                 {Json, QString(100'000, '['), "64 levels"},
                 {Yaml, "a: 1\na: 2", "twice"},
                 {Yaml, "a: .nan", "$.a is NaN"},
                 {Yaml, "a: 1\n---\nb: 2", "second document"},
                 {Yaml, "Here it is.", "plain text"},
                 {Yaml, "a: !!python/object:os.x {}", "only plain data"},
                 {Yaml, "a: &x [*x]", "no finished anchor"},
                 {Yaml, "? [a]\n: 1", "as a key"},
                 {Yaml, "a: 'open", "line 1"},
                 {Yaml, "# nothing", "only comments"},
                 {Yaml, bomb, "passes the limit"},
                 {Csv, "a,b\n1,2\n3", "row 3 has 1 cells"},
                 {Csv, "a,a\n1,2", "twice"},
                 {Csv, "a,b\n1,\"2", "row 2 has a stray or unclosed"},
                 {Xml, "<a/><b/>", "not valid XML"},
                 {Xml, "<a/> done", "not valid XML"},
                 {Xml, "<a k='1' k='2'/>", "not valid XML"},
                 {Xml, "<a>&x;</a>", "not valid XML"},
                 {Xml, "<!-- c --><!DOCTYPE a [<!ENTITY x SYSTEM 'x.txt'>]><a>&x;</a>", "DOCTYPE"},
                 {Xml, QString("<a>").repeated(100), "64 levels"}}) {
            PAL_VERIFY_CONTAINS(readAs(format, text), reason);
        }
    }

    void whatIsWrittenReadsBack() {
        QRandomGenerator random(7);
        for (int round = 0; round < 500; ++round) {
            const QString json = toJson(randomDatum(random, 0));
            QCOMPARE(readAs(Format::Json, json), json);
            QCOMPARE(readAs(Format::Yaml, json), json);
            QVERIFY(!QJsonDocument::fromJson(json.toUtf8()).isNull());
        }
    }

    void damageIsReadOrRefusedWithAReason() {
        QRandomGenerator random(8);
        const QString signs = "{}[]<>/\"',:&*!?-#\n ";
        const QStringList seeds{"{\"a\": [1, {\"b\": \"c\"}]}", "<a k='1'><b>c</b></a>", "a: &x\n- 1\n- {b: c}\nd: *x",
                                "a,b\n1,\"c\"\n"};
        for (int round = 0; round < 4000; ++round) {
            QString text = seeds[round % 4];
            for (int edits = random.bounded(1, 4); edits > 0; --edits) {
                text.replace(random.bounded(text.size()), random.bounded(2), signs[random.bounded(signs.size())]);
            }
            const Result<Datum> read = readDocument(text, static_cast<Format>(1 + round % 4));
            QVERIFY2(read ? !toJson(*read).isEmpty() : read.error().message.startsWith("This is not valid"),
                     qPrintable(text));
            QVERIFY2(sameAnswer(text, text), qPrintable(text));
        }
    }

    void gradesByContent() {
        for (const auto& [answer, label] : std::initializer_list<std::pair<QString, QString>>{
                 {"{\"b\": 2.0001, \"a\": [\"X\"]}", "{\n \"a\": [\"x\"],\n \"b\": 2}"},
                 {"b: 2\na:\n- x", "{\"a\": [\"x\"], \"b\": 2}"},
                 {"b: 2.0\na: [x]", "a:\n  - x\nb: 2"},
                 {"n,v\r\n\"a\",1.0", "v,n\n1,a"},
                 {"n,v\na,", "[{\"n\": \"a\", \"v\": null}]"},
                 {"<a y='2' x='1'>\n <b>3.0</b>\n</a>", "<a x=\"1\" y=\"2\"><b>3</b></a>"}}) {
            QVERIFY2(grade(answer, {{label}}).correct, qPrintable(answer));
            QVERIFY2(sameAnswer(answer, answer::onOneLine(answer)), qPrintable(answer));
        }
        for (const auto& [answer, label, why] : std::initializer_list<std::tuple<QString, QString, QString>>{
                 {"{\"a\": [1, 3]}", "{\"a\": [1, 2]}", "$.a[1] is “3”, not “2”"},
                 {"{\"a\": 1}", "{\"a\": 1, \"b\": 2}", "$.b is missing"},
                 {"a: 1\nb: 2", "{\"a\": 1}", "$.b is not expected"},
                 {"n,v\nb,2\na,1", "n,v\na,1\nb,2", "$[0].n"},
                 {"[10000000000000000001]", "[10000000000000000000]", "$[0]"},
                 {"<a><b/><b k='1'/></a>", "<a><b/><b k='2'/></a>", "/a/b[2]/@k"},
                 {"<a><c/><b/></a>", "<a><b/><c/></a>", "/a/b is “<c>” instead"}}) {
            const Grade graded = grade(answer, {{label}});
            QVERIFY2(!graded.correct, qPrintable(answer));
            PAL_VERIFY_CONTAINS(graded.explanation, why);
        }
    }
};

PAL_SUITE(DocumentTest)
#include "document_test.moc"
