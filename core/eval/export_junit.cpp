#include "core/eval/export_formats.h"

#include "core/eval/solution_json.h"
#include "core/eval/wording.h"
#include "core/html/page.h"

#include <QXmlStreamWriter>

namespace pal {
namespace {

/// What the element for a row that is not right is called.
const char* elementFor(Verdict verdict) {
    return isScored(verdict)                                           ? "failure"
           : verdict == Verdict::Fault || verdict == Verdict::Ungraded ? "error"
                                                                       : "skipped";
}

void writeCase(QXmlStreamWriter& xml, const Run& run, const StoredRow& stored) {
    constexpr qsizetype nameCharacters = 80;
    const RowSummary& row = stored.summary;
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname",
                       legalInMarkup(QStringList{run.datasetName, run.settings.templateName, run.modelName}.join(' ')));
    xml.writeAttribute(
        "name",
        legalInMarkup(QObject::tr("Row %1: %2").arg(QString::number(row.number), row.question.left(nameCharacters))));
    xml.writeAttribute("time", QString::number(row.spending.seconds, 'f', 3));
    if (row.verdict != Verdict::Right) {
        const QString element = elementFor(row.verdict);
        xml.writeStartElement(element);
        xml.writeAttribute("message",
                           legalInMarkup(element == "skipped" ? verdictTitle(row.verdict) : row.explanation));
        if (element != "skipped") {
            const Attempt attempt = decidingAttemptOf(stored.solution);
            xml.writeAttribute("type", legalInMarkup(causeTitle(row.cause)));
            xml.writeCharacters(legalInMarkup(stored.row.inputs.value("question") + "\n\n" +
                                              (attempt.program.isEmpty() ? attempt.reply.text : attempt.program)));
        }
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

} // namespace

void writeJUnit(const Exporting& exporting) {
    QXmlStreamWriter xml(&exporting.out);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    for (const Run& run : exporting.runs) {
        QHash<QString, int> counts;
        for (const auto& [verdict, rows] : run.score.verdicts.asKeyValueRange()) {
            counts[elementFor(verdict)] += verdict == Verdict::Right ? 0 : rows;
        }
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", legalInMarkup(runTitle(run)));
        xml.writeAttribute("tests", QString::number(run.score.total));
        xml.writeAttribute("failures", QString::number(counts["failure"]));
        xml.writeAttribute("errors", QString::number(counts["error"]));
        xml.writeAttribute("skipped", QString::number(counts["skipped"]));
        xml.writeAttribute("time", QString::number(run.seconds, 'f', 3));
        xml.writeAttribute("timestamp", run.created.toUTC().toString("yyyy-MM-ddTHH:mm:ss"));
        forEachRow(exporting.sql, run.id, [&](const StoredRow& stored) {
            writeCase(xml, run, stored);
            return exporting.onRow();
        });
        xml.writeEndElement();
    }
    xml.writeEndDocument();
}

} // namespace pal
