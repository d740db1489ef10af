#include "core/answer/grade.h"
#include "tests/dataset/reading.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>

using namespace pal;
using namespace pal::test;

namespace {

/// With ' for ", to spare the escapes.
DatasetSource json(QByteArray text, const QString& name = "rows.jsonl", const QStringList& inputs = {}) {
    return sourceOf(name, text.replace('\'', '"'), {}, inputs);
}

} // namespace

class JsonTest : public QObject {
    Q_OBJECT

private slots:
    void everyShapeGivesTheSameRows() {
        const QStringList pieces{"\"", "\\", "{", "}", "[", "]", ",", "\n", "é", "😀", ": ", "//"};
        QRandomGenerator random(4);
        QJsonArray array;
        QByteArray lines;
        QByteArray values;
        QStringList expected;
        for (int row = 0; row < 3000; ++row) {
            QString question = "Q";
            for (int count = random.bounded(20); count > 0; --count) {
                question += pieces[random.bounded(pieces.size())];
            }
            const QJsonObject object{{"Input", question + '?'}, {"more", QJsonArray{question}}, {"target", row}};
            array += object;
            lines += QJsonDocument(object).toJson(QJsonDocument::Compact) + "\r\n\n";
            values += QJsonDocument(object).toJson();
            expected += QString("%1? => %2").arg(question).arg(row);
        }
        const QJsonDocument wrapped(QJsonObject{{"about", QJsonArray{"x"}}, {"examples", array}, {"name", "n"}});
        for (const QByteArray& content :
             {lines, values, QJsonDocument(array).toJson(), wrapped.toJson(), wrapped.toJson(QJsonDocument::Compact)}) {
            QCOMPARE(linesOf(sourceOf("shape.json", content)), expected);
        }
    }

    void aFileThatIsCutShortNeverPassesForWhole() {
        const QByteArray rows = "[{'q': 'One?', 'a': 12},\n{'q': 'Two?', 'a': 34}]";
        for (const QByteArray& whole : {rows, QByteArray("{\n'examples': " + rows + '}')}) {
            for (qsizetype length = 0; length < whole.size(); ++length) {
                const auto summary = readDataset(json(whole.left(length), "cut.json"));
                QVERIFY2(!summary || summary->bad > 0, whole.left(length));
            }
        }
    }

    void labelsKeepTheirDigitsAndShape() {
        QCOMPARE(linesOf(json("{'q': 'A?', 'a': 100000000000000000001}\n{'q': 'B?', 'a': [1.50, 'x', {'k': null}]}\n"
                              "{'q': 'C?', 'a': null}\n{'Q': 'D?', 'answers': ['3', 'three']}\n'E?'")),
                 QStringList({"A? => 100000000000000000001", "B? => [1.50, \"x\", {\"k\": null}]", "C?",
                              "D? => 3|three", "E?"}));
    }

    void aWorkedSolutionIsKeptBesideItsLabel() {
        const QList<Row> rows = rowsOf(json("{'question': 'A?', 'answer': '4 * 300 = 1200\\n#### 1,200'}\n"
                                            "{'question': 'B?', 'answer': 'So $\\\\boxed{\\\\frac{1}{2}}$.'}"));
        QCOMPARE(rows[0].label->text(), "1,200");
        QCOMPARE(rows[0].solution, "4 * 300 = 1200\n#### 1,200");
        QCOMPARE(rows[1].label->text(), "1/2");
    }

    void bigBenchTasks() {
        const QByteArray examples =
            "{'examples': [{'input': 'How many?', 'target_scores': {'2': 0, '3': 1, 'three': 1}},"
            "{'input': 'None?', 'target_scores': {'2': 0}}], 'metrics': [],";
        QCOMPARE(linesOf(json(examples + "'append_choices_to_input': false, 'task_prefix': 'A table.\\n'}")),
                 QStringList({"A table.\n\nHow many? => 3|three",
                              "Row 2 (line 1): “target_scores” marks no choice as right."}));
        const Row row = rowsOf(json(examples + "'name': 'x'}")).first();
        QCOMPARE(row.question(), "How many?\n(a) 2\n(b) 3\n(c) three");
        QVERIFY(grade("3.0", *row.label).correct && grade("(c)", *row.label).correct);
        QVERIFY(!grade("(a)", *row.label).correct);
    }

    void optionsWithALetterOrAPlace() {
        const QString question = "Which?\n(a) 4\n(b) 0 => ";
        QCOMPARE(linesOf(json("{'question': 'Which?', 'options': ['A)4', 'B)0'], 'correct': 'B'}")).join(""),
                 question + "B");
        QCOMPARE(linesOf(json("{'question': 'Which?', 'choices': ['4', '0'], 'answer': 1}")).join(""),
                 question + "(b)");
        QCOMPARE(linesOf(json("{'question': 'Which?', 'choices': ['4', '0'], 'answer': 0}")).join(""), question + "0");
    }

    void nestedMembersAreColumns() {
        const Row row = rowsOf(json("[{'vars': {'question': 'Sum?', 'table': [1, 2]}}]", "n.json", {"table"})).first();
        QCOMPARE(row.inputs, (QMap<QString, QString>{{"question", "Sum?"}, {"table", "[1, 2]"}}));
    }

    void aLabelThatFirstComesLateIsFound() {
        QCOMPARE(linesOf(json(QByteArray("{'q': 'A?'}\n").repeated(600) + "{'q': 'B?', 'answer': 2}")).last(),
                 "B? => 2");
    }

    void badLinesAreNamedAndSpoilNoOthers() {
        const QStringList lines = linesOf(json(
            "{'q': 'Cut\n\n{'q': 'Fine?'}\n7\n{'q': ['x']}\n{'q': " + QByteArray(100'000, '[') + "\n{'q': 'Last?'}"));
        QCOMPARE(lines.size(), 6);
        PAL_VERIFY_CONTAINS(lines[0], "Row 1: it is not valid JSON");
        QCOMPARE(lines[1], "Fine?");
        QCOMPARE(lines[2], "Row 3 (line 4): it is no JSON object.");
        PAL_VERIFY_CONTAINS(lines[3], "where a question is text");
        PAL_VERIFY_CONTAINS(lines[4], "nested deeper");
        QCOMPARE(lines[5], "Last?");
    }
};

PAL_SUITE(JsonTest)
#include "json_test.moc"
