#include "tests/dataset/reading.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QStringEncoder>

using namespace pal;
using namespace pal::test;

namespace {

const QString clean = "question,answer\n\"Zoë has €3, and\nsays \"\"half\"\". How much?\",1.5\nWhat is 2 + 2?,4\n";
const QStringList cleanRows{"Zoë has €3, and\nsays \"half\". How much? => 1.5", "What is 2 + 2? => 4"};

QByteArray encoded(const QString& text, const char* encoding, QStringConverter::Flags flags = {}) {
    return QStringEncoder(encoding, flags)(text);
}

QString changed(const QString& from, const QString& to, QString text = clean) {
    return text.replace(from, to);
}

QString delimited(const QString& delimiter) {
    return changed(",", delimiter).replace("€3" + delimiter, "€3,");
}

} // namespace

class TableTest : public QObject {
    Q_OBJECT

private slots:
    void savedFilesGiveTheSameRows_data() {
        constexpr auto withMark = QStringConverter::Flag::WriteBom;
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("clean") << clean.toUtf8();
        QTest::newRow("byte order mark") << encoded(clean, "UTF-8", withMark);
        QTest::newRow("UTF-16 with tabs") << encoded(delimited("\t"), "UTF-16LE", withMark);
        QTest::newRow("Windows") << encoded(changed("\n", "\r\n"), "windows-1252");
        QTest::newRow("old Mac") << changed("\n", "\r").toUtf8();
        QTest::newRow("decimal commas") << changed("1.5", "1,5", delimited(";")).toUtf8();
        QTest::newRow("sep line") << ("sep=;\n" + delimited(";")).toUtf8();
        QTest::newRow("title") << ("Questions,\nMade on 3 May, by us\n,\n" + clean).toUtf8();
        QTest::newRow("empty rows") << changed("1.5\n", "1.5\n\n,\n , \n").toUtf8();
        QTest::newRow("other names") << changed("question,answer", " PROBLEM ,Expected Answer (USD)").toUtf8();
        QTest::newRow("no header") << changed("question,answer\n", "").toUtf8();
        QTest::newRow("joined files") << changed("1.5\n", "1.5\nquestion,answer\n").toUtf8();
        QTest::newRow("fenced") << ("```csv\n" + clean + "```").toUtf8();
    }

    void savedFilesGiveTheSameRows() {
        QFETCH(QByteArray, content);
        QCOMPARE(linesOf(sourceOf("saved.csv", content)), cleanRows);
    }

    void aStrayByteGarblesNothingElse() {
        const QByteArray filler = QString("東京?,1\n").toUtf8().repeated(20'000);
        for (const QByteArray& start : {QByteArray(), QByteArray("\xEF\xBB\xBF")}) {
            const auto source = sourceOf("stray.csv", start + "q,a\n" + filler + "Zoë\x92s caf\xE9?,2\nWho?,Jos\xE9");
            const QStringList lines = linesOf(source);
            QCOMPARE(lines.count("東京? => 1"), 20'000);
            QCOMPARE(lines.mid(20'000), QStringList({"Zoë’s café? => 2", "Who? => José"}));
            PAL_VERIFY_CONTAINS(notesOf(source), "line 20002");
        }
        QCOMPARE(linesOf(sourceOf("last.csv", "q,a\nWho?,Jos\xE9")), QStringList{"Who? => José"});
        QCOMPARE(linesOf(sourceOf("alike.csv", encoded("q,a\n„Fuß“?,1", "windows-1252"))), QStringList{"„Fuß“? => 1"});
    }

    void aPlaceholderAmongNumbersIsNoLabel() {
        for (const QByteArray none : {"N/A", "n.a.", "TBD", "?", "-", "—", "null", "NaN", "None", "(blank)"}) {
            const auto source = sourceOf("gaps.csv", "q,a\nOne?,$1\nTwo?," + none + "\nThree?,3 km\n");
            QCOMPARE(linesOf(source), QStringList({"One? => $1", "Two?", "Three? => 3 km"}));
            PAL_VERIFY_CONTAINS(notesOf(source), "“" + none + "”");
        }
        const auto late = sourceOf("late.csv", "q,a\n" + QByteArray("One?,1\n").repeated(600) + "Two?,TBD\n");
        PAL_VERIFY_CONTAINS(readDataset(late)->layout.notes.join(' '), "“TBD”");
        PAL_VERIFY_CONTAINS(notesOf(sourceOf("odd.csv", "q,a\nOne?,1\nTwo?,2\nThree?,ca. 3")), "compared as text");
        PAL_VERIFY_CONTAINS(notesOf(sourceOf("days.csv", "q,a\nWhen?,45336\nAnd then?,44317")), "counts of days");
        QCOMPARE(linesOf(sourceOf("words.csv", "q,a\nIron?,Fe\nSodium?,Na\n")).last(), "Sodium? => Na");
    }

    void anyCellSurvivesQuoting() {
        const QStringList pieces{"\"", ",", ";", "\t", "\n", " ", "é", "😀", "word", "\\", "|"};
        QRandomGenerator random(3);
        for (const QString delimiter : {",", ";", "\t"}) {
            QString file = "question" + delimiter + "answer\r\n";
            QStringList expected;
            // Enough rows for characters and line ends to straddle the pieces that the file is read in.
            for (int row = 0; row < 4000; ++row) {
                QString question = "Q";
                for (int count = random.bounded(30); count > 0; --count) {
                    question += pieces[random.bounded(pieces.size())];
                }
                expected += QString("%1? => %2").arg(question).arg(row);
                file += QString("\"%1?\"%2%3\r\n")
                            .arg(question.replace("\"", "\"\"").replace("\n", "\r\n"), delimiter)
                            .arg(row);
            }
            QCOMPARE(linesOf(sourceOf("random.csv", file.toUtf8())), expected);
        }
    }

    void badRowsAreNamedAndSpoilNoOthers() {
        const auto source = sourceOf(
            "bad.csv", "q,a\nOne, or two?,1\n\"Open?,2\n\"Fine?\",3\n,4\nA 5\" nail?,5\nTotal,15\nSum?,#DIV/0!");
        const QStringList lines = linesOf(source);
        QCOMPARE(lines.size(), 7);
        PAL_VERIFY_CONTAINS(lines[0], "Row 1 (line 2): it has 3 cells");
        PAL_VERIFY_CONTAINS(lines[1], "Row 2 (line 3): a quotation mark");
        QCOMPARE(lines[2], "Fine? => 3");
        QCOMPARE(lines[3], "Row 4 (line 5): it has nothing in “q”.");
        QCOMPARE(lines[4], "A 5\" nail? => 5");
        PAL_VERIFY_CONTAINS(lines[5], "not a question");
        PAL_VERIFY_CONTAINS(lines[6], "the error #DIV/0!");
        const DatasetSummary summary = readDataset(source).value();
        QCOMPARE(std::tuple(summary.rows, summary.labelled, summary.bad), std::tuple(7, 2, 5));
    }

    void pastedRows() {
        qputenv("PALWB_HOME", scratchPath("pasted-home").toUtf8());
        const auto pasted = [](const QString& text) { return linesOf({savePastedRows(text).value()}); };
        QCOMPARE(pasted("Ann has 3, Bo has 4. Sum?\nAdd 1, 2"), QStringList({"Ann has 3, Bo has 4. Sum?", "Add 1, 2"}));
        QCOMPARE(pasted("\"Go\" has how many letters?\t2\n1+1\t2"),
                 QStringList({"\"Go\" has how many letters? => 2", "1+1 => 2"}));
        QCOMPARE(pasted("What is 1+1?\t2\nWhy?\nAnd then?"), QStringList({"What is 1+1? => 2", "Why?", "And then?"}));
        QCOMPARE(pasted("Capital of Peru\tLima\nCapital of Mali\tBamako"),
                 QStringList({"Capital of Peru => Lima", "Capital of Mali => Bamako"}));
        QCOMPARE(pasted("Question\nAdd 1, 2"), QStringList{"Add 1, 2"});
        QCOMPARE(pasted("| Question | Answer |\n|---|--:|\n| Why, then? | 2 |"), QStringList{"Why, then? => 2"});
        QCOMPARE(pasted("```json\n[{\"q\": \"Why?\", \"a\": 2}]\n```"), QStringList{"Why? => 2"});
        QVERIFY(!savePastedRows(" \n"));
    }

    void otherCellsSettleNumbersAndDates() {
        const auto labels = [](const QByteArray& cells, const QString& mapping = {}) {
            const QByteArray file = "q;a\nQ?;" + QByteArray(cells).replace(" ", "\nQ?;");
            return linesOf(sourceOf("style.csv", file, mapping)).join(' ').remove("Q? => ");
        };
        QCOMPARE(labels("2,125 1.200 0,5 (1.000,5)"), "2.125 1200 0.5 -1000.5");
        QCOMPARE(labels("2,125 0.5"), "2,125 0.5");
        QCOMPARE(labels("2,125", "decimal=point"), "2,125");
        QCOMPARE(labels("(1) (2)"), "(1) (2)");
        QCOMPARE(labels("01/02/2024 30/04/2024"), "2024-02-01 2024-04-30");
        QCOMPARE(labels("2,125"), "2.125");
        PAL_VERIFY_CONTAINS(notesOf(sourceOf("style.csv", "q;a\nQ?;2,125")), "decimal=point");
    }

    void unknownColumnsAreShownAndCanBeMapped() {
        DatasetSource source = sourceOf("map.csv", "Nr,Frage,Tabelle,Lösung\n1,Wie viele?,a b,2\n", {}, {"table"});
        const DatasetPreview preview = previewDataset(source).value();
        QCOMPARE(preview.layout.columns, QStringList({"Nr", "Frage", "Tabelle", "Lösung"}));
        QCOMPARE(preview.cells, QList<QStringList>({{"1", "Wie viele?", "a b", "2"}}));
        PAL_VERIFY_CONTAINS(preview.problem, "table=COLUMN");

        source.mapping = mappingFromText("question=frage\nlabel=4\ntable=Tabelle").value();
        const QList<Row> rows = rowsOf(source);
        QCOMPARE(rows, QList<Row>({{1, 2, {{"question", "Wie viele?"}, {"table", "a b"}}, Label{{"2"}}}}));
        const QString stored = mappingToText(previewDataset(source)->layout.mapping);
        QCOMPARE(stored, "label=Lösung\nquestion=Frage\ninput.table=Tabelle");
        source.mapping = mappingFromText(stored).value();
        QCOMPARE(rowsOf(source), rows);

        source.mapping.label = "Antwort";
        PAL_VERIFY_CONTAINS(linesOf(source).join(""), "no column is named “Antwort”");
        QVERIFY(!mappingFromText("question"));
        QCOMPARE(linesOf(sourceOf("bare.tsv", "Capital of Peru\tLima\nWhat is 1+1?\t2", "header=none")).value(0),
                 "Capital of Peru => Lima");
    }

    void contextAndOptionsJoinTheQuestion() {
        const QByteArray file = "Context,Question,A,B,C,Answer\nAnn has 2.,How many?,1,2,3,B\n";
        DatasetSource source = sourceOf("options.csv", file);
        const QStringList expected{"Ann has 2.\n\nHow many?\n(a) 1\n(b) 2\n(c) 3 => B"};
        QCOMPARE(linesOf(source), expected);
        source.mapping = previewDataset(source)->layout.mapping;
        QCOMPARE(linesOf(source), expected);
        QCOMPARE(linesOf(sourceOf("options.csv", file, "choices=\nlabel=", {"context"})), QStringList{"How many?"});
    }

    void refusesWhatItCannotRead() {
        PAL_VERIFY_CONTAINS(linesOf(sourceOf("old.xls", QByteArray("\xD0\xCF\0\0", 4))).join(""), "Save it as xlsx");
        PAL_VERIFY_CONTAINS(linesOf(sourceOf("empty.csv", "question,answer\n")).join(""), "no rows");
        PAL_VERIFY_CONTAINS(linesOf({scratchPath("absent.csv")}).join(""), "absent.csv");
        const QStringList lines = linesOf(sourceOf("long.csv", "q,a\n" + QByteArray(9 << 20, 'x') + ",1\nNext?,2"));
        QCOMPARE(lines, QStringList({"Row 1 (line 2): it is longer than the limit of 8 MiB.", "Next? => 2"}));
    }

    void streamsAndStops() {
        std::stop_source stop;
        auto reader = DatasetReader::open(sourceOf("many.csv", "q,a\n" + QByteArray("How many?,1\n").repeated(100'000)),
                                          stop.get_token());
        QCOMPARE(reader->next().value()->number, 1);
        QVERIFY(reader->progress() > 0 && reader->progress() < 0.1);
        stop.request_stop();
        PAL_VERIFY_CONTAINS(whyNot(reader->next()), "stopped");
    }
};

PAL_SUITE(TableTest)
#include "table_test.moc"
