#include "core/model/reply_text.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace pal;

namespace {

QString randomText(QRandomGenerator& random, const QStringList& parts) {
    QString text;
    for (int count = random.bounded(30); count > 0; --count) {
        text += parts[random.bounded(parts.size())];
    }
    return text;
}

} // namespace

class ReplyTextTest : public QObject {
    Q_OBJECT

private slots:
    void leavesOutReasoning_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("wanted");
        QTest::newRow("none") << "a < b" << "a < b";
        QTest::newRow("one block") << "<think>draft</think>code" << "code";
        QTest::newRow("several") << "a<thinking>x</thinking>b<reasoning>y</reasoning>c" << "abc";
        QTest::newRow("never opened") << "draft</think>code" << "code";
        QTest::newRow("never closed") << "code<think>draft" << "code";
        QTest::newRow("closed twice") << "<think>draft</think>code</think>" << "code";
        QTest::newRow("in a string") << "tags = ['<think>', \"</think>\"]" << "tags = ['<think>', \"</think>\"]";
        QTest::newRow("ends like a tag") << "a <thi" << "a <thi";
    }

    void leavesOutReasoning() {
        QFETCH(QString, text);
        QTEST(withoutReasoning(text), "wanted");
    }

    void cuts_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("wanted");
        QTest::newRow("first stop") << "a\n\n\nb\nQ: c" << "a";
        QTest::newRow("CRLF") << "a\r\nQ: b" << "a";
        QTest::newRow("CRLF blank lines") << "a\r\n\r\n\r\nb" << "a";
        QTest::newRow("ends like a stop") << "a\nQ" << "a\nQ";
        QTest::newRow("in reasoning") << "<think>\nQ: x</think>a\nQ: b" << "<think>\nQ: x</think>a";
        QTest::newRow("in unopened reasoning") << "x\nQ: y</think>a\nQ: b" << "x\nQ: y</think>a";
        QTest::newRow("before reasoning") << "a\nQ: b<think>x</think>" << "a";
        QTest::newRow("gap after reasoning") << "<think>x</think>\n\n\na" << "<think>x</think>\n\n\na";
    }

    void cuts() {
        QFETCH(QString, text);
        QTEST(cutAtStops(text, {"\nQ:", "", "\n\n\n"}), "wanted");
    }

    void endsWithTheProgram_data() {
        QTest::addColumn<QString>("kept");
        QTest::addColumn<QString>("dropped");
        const QString program = "```python\nprint(1)\n```\n";
        QTest::newRow("label") << program << "Output: 1";
        QTest::newRow("heading") << program + '\n' << "### Expected output\n1";
        QTest::newRow("bold") << program << "**Output:**\n1";
        QTest::newRow("fence") << program << "```output\n1\n```\n";
        QTest::newRow("announced fence") << program + "This prints:\n\n" << "```\n1\n```\n";
        QTest::newRow("CRLF") << "```py\r\na = 1\r\n```\r\n" << "Output\r\n1";
        QTest::newRow("second program") << program + "To get the result:\n" + program << "Output:";
        QTest::newRow("shell between") << program + "```sh\npip install x\n```\n" + program << "";
        QTest::newRow("before the program") << "Output: a number\n```text\n1\n```\n" + program << "";
        QTest::newRow("in the program") << program + "```python\noutput: int = 1\n# Output:\n```\n" << "";
        QTest::newRow("in a longer fence") << "````python\ns = '''\n```\nOutput:\n'''\n````\n" << "";
        QTest::newRow("in reasoning") << "<think>" + program + "Output:</think>\nOutput: soon\n" + program << "";
        QTest::newRow("prose") << program + "Output is rounded, as follows:\n" + program << "";
    }

    void endsWithTheProgram() {
        QFETCH(QString, kept);
        QFETCH(QString, dropped);
        const QString text = kept + dropped;
        for (const qsizetype length : {qsizetype(1), qsizetype(7), text.size()}) {
            ReplyText reply({}, true);
            for (qsizetype at = 0; at < text.size(); at += length) {
                reply.append(text.mid(at, length));
            }
            reply.finish();
            QCOMPARE(reply.settled(), kept);
            QCOMPARE(reply.outsideReasoning(), withoutReasoning(kept));
        }
    }

    void cutsPlainTextAtTheEarliestStop() {
        QRandomGenerator random(1);
        const QStringList stops{"abab", "bc", "\nQ:"};
        for (int round = 0; round < 2000; ++round) {
            const QString text = randomText(random, {"a", "b", "ab", "c", "\n", "Q", ":", " "});
            qsizetype end = text.size();
            for (const QString& stop : stops) {
                end = text.contains(stop) ? std::min(end, text.indexOf(stop)) : end;
            }
            QCOMPARE(cutAtStops(text, stops), text.first(end));
        }
    }

    void neverShowsWhatIsCutLaterHoweverItArrives() {
        QRandomGenerator random(2);
        const QStringList stops{"\nQ:", "\n\n\n"};
        for (int round = 0; round < 2000; ++round) {
            const QString text =
                "<think>" + randomText(random, {"a", "\n", "\r\n", "Q", "Q:", "<", "<think>", "</think>", "🙂"});
            const QString wanted = cutAtStops(text, stops);
            ReplyText reply(stops);
            for (qsizetype at = 0, length = 0; at < text.size(); at += length) {
                length = random.bounded(1, 6);
                reply.append(text.mid(at, length));
                QVERIFY2(wanted.startsWith(reply.settled()), qPrintable(text));
            }
            reply.finish();
            QCOMPARE(reply.settled(), wanted);
        }
    }
};

PAL_SUITE(ReplyTextTest)
#include "reply_text_test.moc"
