#include "tests/dataset/reading.h"
#include "tests/support/suite.h"

#include <QFile>

#include <zip.h>

using namespace pal;
using namespace pal::test;

namespace {

using Parts = QMap<QByteArray, QByteArray>;

QByteArray text(const QByteArray& words) {
    return "<c t='inlineStr'><is><t>" + words + "</t></is></c>";
}

QByteArray sheet(const QByteArrayList& rows) {
    return "<worksheet><sheetData><row>" + rows.join("</row><row>") + "</row></sheetData></worksheet>";
}

/// A sheet of notes, and a sheet with a question for each of the cells, which are its labels.
Parts workbook(const QByteArrayList& labels, const QByteArray& properties = {}) {
    QByteArrayList rows{text("My quiz"), "", "<c r='B3' t='s'><v>0</v></c><c r='D3' t='s'><v>1</v></c>"};
    for (const QByteArray& label : labels) {
        rows += "<c r='B4' t='s'><v>2</v></c><c/>" + label;
    }
    return {{"xl/workbook.xml",
             "<workbook xmlns:r='r'><workbookPr " + properties +
                 "/><sheets><sheet name='Notes' r:id='1'/><sheet name='Rows' r:id='2'/></sheets></workbook>"},
            {"xl/_rels/workbook.xml.rels",
             "<Relationships><Relationship Id='1' Type='x/worksheet' Target='notes.xml'/>"
             "<Relationship Id='2' Type='x/worksheet' Target='/xl/rows.xml'/>"
             "<Relationship Id='3' Type='x/sharedStrings' Target='strings.xml'/>"
             "<Relationship Id='4' Type='x/styles' Target='styles.xml'/></Relationships>"},
            {"xl/strings.xml", "<sst><si><t>Question</t></si><si><t>Answer</t></si>"
                               "<si><r><t>Wh</t></r><r><t>_x00E9_?</t></r><rPh><t>guide</t></rPh></si></sst>"},
            {"xl/styles.xml", "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='0 \"days\"'/></numFmts><cellXfs>"
                              "<xf/><xf numFmtId='14'/><xf numFmtId='9'/><xf numFmtId='164'/><xf numFmtId='20'/>"
                              "</cellXfs></styleSheet>"},
            {"xl/notes.xml", sheet({text("Read this first.")})},
            {"xl/rows.xml", sheet(rows)}};
}

DatasetSource zipped(const Parts& parts, const QString& mapping = {}) {
    const QString path = scratchPath("book.xlsx");
    zip_t* archive = zip_open(qPrintable(path), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, content] : parts.asKeyValueRange()) {
        zip_file_add(archive, name, zip_source_buffer(archive, content.constData(), content.size(), 0), 0);
    }
    zip_close(archive);
    return {path, mappingFromText(mapping).value()};
}

QString errorWithRows(const QByteArray& xml) {
    Parts parts = workbook({});
    parts["xl/rows.xml"] = xml;
    return whyNot(readDataset(zipped(parts)));
}

} // namespace

class XlsxTest : public QObject {
    Q_OBJECT

private slots:
    void cellsReadAsTheyShow() {
        const Parts parts = workbook({"<c><v>0.30000000000000004</v></c>", "<c s='1'><v>44316</v></c>",
                                      "<c s='2'><v>0.07</v></c>", "<c s='3'><f>1+2</f><v>3</v></c>",
                                      "<c s='4'><v>0.75</v></c>", "<c t='b'><v>1</v></c>", text("a &amp; b")});
        QCOMPARE(linesOf(zipped(parts)).join('|').remove("Whé? => "), "0.3|2021-04-30|7%|3|18:00|true|a & b");
        QCOMPARE(linesOf(zipped(workbook({"<c s='1'><v>1</v></c>"}, "date1904='1'"))).join(""), "Whé? => 1904-01-02");
    }

    void cellsWithoutAValueMakeBadRows() {
        const QStringList lines =
            linesOf(zipped(workbook({"<c t='e'><v>#N/A</v></c>", "<c><f>1+2</f></c>", "<c t='s'><v>9</v></c>"})));
        QCOMPARE(lines[0], "Row 1 (line 4): “Answer” holds the error #N/A.");
        PAL_VERIFY_CONTAINS(lines[1], "a formula");
        PAL_VERIFY_CONTAINS(lines[2], "has lost");
    }

    void theSheetIsFoundOrChosen() {
        const Parts parts = workbook({""});
        PAL_VERIFY_CONTAINS(notesOf(zipped(parts)), "only Rows was read");
        QCOMPARE(linesOf(zipped(parts, "sheet=notes")), QStringList{"Read this first."});
        PAL_VERIFY_CONTAINS(linesOf(zipped(parts, "sheet=Other")).join(""), "Its sheets are Notes, Rows");
    }

    void refusesBombsAndDamage() {
        PAL_VERIFY_CONTAINS(errorWithRows(sheet({QByteArray(20 << 20, ' ')})), "unpacks to more");
        PAL_VERIFY_CONTAINS(errorWithRows(sheet({text(QByteArray(9 << 20, 'x'))})), "a cell is longer");
        PAL_VERIFY_CONTAINS(errorWithRows(QByteArray("<a>").repeated(1000)), "nested deeper");
        PAL_VERIFY_CONTAINS(errorWithRows("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"), "declares entities");
        PAL_VERIFY_CONTAINS(errorWithRows(sheet({text("Why?")}).chopped(5)), "damaged");
        PAL_VERIFY_CONTAINS(whyNot(readDataset(zipped({{"a.csv", "q"}}))), "no xlsx workbook");
        const DatasetSource cut = zipped(workbook({""}));
        QVERIFY(QFile::resize(cut.path, 300));
        PAL_VERIFY_CONTAINS(whyNot(readDataset(cut)), "cut short");
    }
};

PAL_SUITE(XlsxTest)
#include "xlsx_test.moc"
