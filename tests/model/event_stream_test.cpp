#include "core/model/event_stream.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace pal;

class EventStreamTest : public QObject {
    Q_OBJECT

private slots:
    void readsFieldsAndSkipsComments() {
        EventStream stream;
        const auto events =
            stream.feed("\xEF\xBB\xBF"
                        "data:a\ndata:  b: c\nid: 7\n\n: keep-alive\n\nevent: error\ndata\n\ndata: end");
        PAL_VERIFY_OK(events);
        QCOMPARE(*events, QList<ServerEvent>({{"", "a\n b: c"}, {"error", ""}}));
        QCOMPARE(stream.finish(), QList<ServerEvent>({{"", "end"}}));
    }

    void findsTheSameEventsHoweverTheBytesArrive() {
        QRandomGenerator random(3);
        const QByteArrayList lineEnds{"\n", "\r\n", "\r"};
        const QByteArrayList values{"", "café 東京 🙂", " padded ", "data: x", R"({"a":1})"};
        for (int round = 0; round < 1000; ++round) {
            const QByteArray& lineEnd = lineEnds[round % lineEnds.size()];
            QList<ServerEvent> sent;
            QByteArray bytes;
            for (int count = random.bounded(1, 5); count > 0; --count) {
                QByteArrayList lines;
                for (int lineCount = random.bounded(1, 4); lineCount > 0; --lineCount) {
                    lines << values[random.bounded(values.size())];
                    bytes += "data: " + lines.last() + lineEnd;
                }
                bytes += lineEnd;
                sent << ServerEvent{"", lines.join('\n')};
            }
            EventStream stream;
            QList<ServerEvent> found;
            for (qsizetype at = 0, length = 0; at < bytes.size(); at += length) {
                length = random.bounded(1, 9);
                found << stream.feed(bytes.mid(at, length)).value();
            }
            QCOMPARE(found, sent);
        }
    }

    void limitsOneEventButNotTheStream() {
        const QByteArray line = "data: " + QByteArray(1000, 'x') + '\n';
        const qsizetype tooMany = EventStream::maxEventBytes / 1000 + 1;
        QVERIFY(!EventStream().feed(QByteArray(EventStream::maxEventBytes + 1, 'x')));
        QVERIFY(!EventStream().feed(line.repeated(tooMany)));
        QCOMPARE(EventStream().feed((line + '\n').repeated(tooMany)).value().size(), tooMany);
    }
};

PAL_SUITE(EventStreamTest)
#include "event_stream_test.moc"
