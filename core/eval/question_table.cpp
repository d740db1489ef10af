#include "core/eval/question_table.h"

#include "core/eval/solution_json.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QtEndian>

#include <algorithm>

namespace pal {
namespace {

QString furtherInputsText(const RunRow& row) {
    const QJsonObject further = furtherInputsOf(row.inputs);
    return further.isEmpty() ? "" : QJsonDocument(further).toJson(QJsonDocument::Compact);
}

qint64 keyOf(const QString& question, const QString& furtherInputs) {
    return qFromBigEndian<qint64>(hashOf({question.simplified(), furtherInputs}).constData());
}

} // namespace

bool StagedRows::add(Transaction& sql, const RunRow& row) {
    if (m_size++ == 0) {
        sql.run("CREATE TEMP TABLE staged (number INTEGER PRIMARY KEY, key, target, question, label, inputs, worked)");
    }
    const QString question = row.inputs.value("question");
    const QString inputs = furtherInputsText(row);
    const QVariant label = row.label ? labelToText(*row.label) : QVariant();
    const qint64 key = keyOf(question, inputs);

    const QByteArray whole = hashOf({QString::number(row.number), question, inputs, label.toString()});
    std::ranges::transform(m_digest, whole, m_digest.begin(), std::bit_xor());
    return sql.run("INSERT OR IGNORE INTO staged VALUES (?, ?, ?, ?, ?, ?, ?)",
                   {row.number, key, row.label ? row.label->text() : QString(), question, label, inputs, row.worked}) >
           0;
}

qint64 StagedRows::store(Transaction& sql) const {
    if (m_size == 0) {
        sql.fail({QObject::tr("The data set has no rows.")});
    }
    QVariant id = sql.value("SELECT id FROM datasets WHERE digest = ?", {digest()});
    if (id.isNull()) {
        id = sql.insert("INSERT INTO datasets (digest, size) VALUES (?, ?)", {digest(), m_size});
        sql.run("INSERT INTO questions (dataset, number, key, target, question, label, inputs) "
                "SELECT ?, number, key, target, question, label, inputs FROM staged ORDER BY number",
                {id});
    }
    // They have no part in the digest, so rows that were stored without them gain them here.
    sql.run("INSERT INTO workings SELECT id, worked FROM staged JOIN questions USING (number) "
            "WHERE dataset = ? AND worked != '' "
            "ON CONFLICT DO UPDATE SET worked = excluded.worked WHERE worked != excluded.worked",
            {id});
    return id.toLongLong();
}

RunRow rowFrom(const QVariant& number, const QVariant& question, const QVariant& label, const QVariant& inputs) {
    return {number.toInt(), inputsFrom(question.toString(), QJsonDocument::fromJson(inputs.toByteArray()).object()),
            label.isNull() ? std::nullopt : std::optional(labelFromText(label.toString()))};
}

LabelMark readMark(Transaction& sql, const RunRow& row) {
    const Record mark = sql.select("SELECT doubtful, corrected FROM marks WHERE key = ?",
                                   {keyOf(row.inputs.value("question"), furtherInputsText(row))})
                            .value(0);
    return {mark.value(0).toBool(), mark.value(1).toString()};
}

QString sharedStartOf(Transaction& sql, RunId run) {
    static const QRegularExpression sentenceEnd(R"([.?!:]\s+|\n)");
    constexpr qsizetype shortest = 40;
    QStringList sample;
    for (const QString order : {"ASC", "DESC"}) {
        for (const Record& record :
             sql.select("SELECT question FROM questions WHERE dataset = (SELECT dataset FROM runs WHERE id = ?) "
                        "ORDER BY number " +
                            order + " LIMIT 10",
                        {run})) {
            sample << record[0].toString();
        }
    }
    sample.sort();
    if (sample.isEmpty() || sample.first() == sample.last()) {
        return {};
    }
    const QString& first = sample.constFirst();
    const QString common = first.first(std::ranges::mismatch(first, sample.constLast()).in1 - first.begin());
    const qsizetype end = common.lastIndexOf(sentenceEnd);
    return end < shortest ? QString() : common.first(end + 1);
}

QByteArray hashOf(const QStringList& texts) {
    return QCryptographicHash::hash(texts.join(QChar::Null).toUtf8(), QCryptographicHash::Blake2b_160);
}

} // namespace pal
