#include "core/eval/run_table.h"

#include "core/eval/result_table.h"
#include "core/eval/run_lock.h"
#include "core/eval/solution_json.h"
#include "core/eval/wording.h"
#include "core/model/base_url.h"

#include <QJsonDocument>

#include <algorithm>

namespace pal {
namespace {

Score readScore(Transaction& sql, RunId id) {
    Score score;
    QMap<QString, int> causes;
    for (const Record& record : sql.select(QString("SELECT verdict, outcome, cause, size, right_at_first, %1 "
                                                   "FROM tallies WHERE run = ? AND size > 0")
                                               .arg(spendingColumns),
                                           {id})) {
        const auto verdict = static_cast<Verdict>(record[0].toInt());
        const int size = record[3].toInt();
        score.total += size;
        score.verdicts[verdict] += size;
        const Outcome outcome = outcomeNamed(record[1].toString()).value_or(Outcome::Crashed);
        score.outcomes[outcome] += size;
        if (verdict == Verdict::Failed) {
            score.failures[outcome] += size;
        }
        causes[record[2].toString()] += size;
        score.rightAtFirst += isScored(verdict) ? record[4].toInt() : 0;
        score.spending += spendingFrom(record.mid(5));
    }
    causes.remove("");
    for (const auto& [cause, rows] : causes.asKeyValueRange()) {
        score.causes.append({cause, rows});
    }
    std::ranges::stable_sort(score.causes, std::greater(), &CauseGroup::rows);
    for (const Record& record : sql.select(
             "SELECT hint, size FROM hint_tallies WHERE run = ? AND size > 0 ORDER BY hint = '', size DESC, hint",
             {id})) {
        const QString kind = record[0].toString();
        score.hints.append({kind.isEmpty() ? noHint : kind, record[1].toInt()});
    }
    return score;
}

RunState stateOf(const Score& score, const QString& ending) {
    if (ending == stateName(RunState::Halted)) {
        return RunState::Halted;
    }
    if (score.done() == score.total) {
        return RunState::Finished;
    }
    return ending == stateName(RunState::Paused)      ? RunState::Paused
           : ending == stateName(RunState::Cancelled) ? RunState::Cancelled
                                                      : RunState::Interrupted;
}

QList<Run> readRunsBetween(Transaction& sql, const QString& locks, RunId first, RunId last) {
    QList<Run> runs;
    QHash<qint64, Record> templates;
    for (const Record& record :
         sql.select("SELECT template, id, name, created, dataset_name, dataset, model, base_url, check_program, "
                    "ask_again, shard, shards, model_name, rerun_of, halted_by, milliseconds, files, ending "
                    "FROM runs WHERE id BETWEEN ? AND ? ORDER BY id DESC",
                    {first, last})) {
        auto field = record.begin();
        const auto next = [&] { return *++field; };
        Record& source = templates[field->toLongLong()];
        if (source.isEmpty()) {
            source = sql.select("SELECT name, text, version FROM templates WHERE id = ?", {*field}).value(0);
        }
        Run run{.id = next().toLongLong(),
                .name = next().toString(),
                .created = QDateTime::fromMSecsSinceEpoch(next().toLongLong()),
                .datasetName = next().toString(),
                .dataset = next().toLongLong(),
                .settings = {.templateName = source.value(0).toString(),
                             .templateText = source.value(1).toString(),
                             .model = {next().toString(), next().toString()},
                             .check = next().toString(),
                             .askAgain = next().toBool(),
                             .shard = {next().toInt(), next().toInt()}},
                .templateVersion = source.value(2).toInt(),
                .modelName = next().toString(),
                .rerunOf = next().toLongLong(),
                .haltedBy = next().toString(),
                .seconds = next().toDouble() / 1000,
                .files = usedFilesFrom(QJsonDocument::fromJson(next().toString().toUtf8()).array())};
        run.score = readScore(sql, run.id);
        run.state = RunLock::isTaken(locks, run.id) ? RunState::Running : stateOf(run.score, next().toString());
        runs << run;
    }
    return runs;
}

QVariant templateId(Transaction& sql, const QString& name, const QString& text) {
    const QVariant known = sql.value("SELECT id FROM templates WHERE name = ? AND text = ?", {name, text});
    return !known.isNull() ? known
                           : sql.insert("INSERT INTO templates (name, text, version) "
                                        "SELECT ?, ?, coalesce(max(version), 0) + 1 FROM templates WHERE name = ?",
                                        {name, text, name});
}

} // namespace

QList<Run> readRuns(Transaction& sql, const QString& locks) {
    return readRunsBetween(sql, locks, 1, std::numeric_limits<RunId>::max());
}

Run readRun(Transaction& sql, const QString& locks, RunId id) {
    const QList<Run> runs = readRunsBetween(sql, locks, id, id);
    if (runs.isEmpty()) {
        sql.fail({QObject::tr("There is no run %1.").arg(id)});
    }
    return runs.value(0);
}

RunId addRun(Transaction& sql, const Run& run, const QString& fingerprint) {
    const RunSettings& settings = run.settings;
    const QString& typed = settings.model.baseUrl;
    const QString address = typed.contains('?') ? withoutSecrets(QUrl(typed.trimmed())) : typed;
    return sql.insert(
        "INSERT INTO runs (created, dataset, dataset_name, template, model, base_url, model_name, check_program, "
        "ask_again, shard, shards, rerun_of, fingerprint, milliseconds, files) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {QDateTime::currentMSecsSinceEpoch(), run.dataset, run.datasetName,
         templateId(sql, settings.templateName, settings.templateText), settings.model.spec, address, run.modelName,
         settings.check, settings.askAgain, settings.shard.index, settings.shard.count, run.rerunOf, fingerprint,
         qRound64(run.seconds * 1000),
         QString::fromUtf8(QJsonDocument(toJson(run.files)).toJson(QJsonDocument::Compact))});
}

int addRows(Transaction& sql, RunId id, const QString& condition, const QVariantList& values) {
    const QVariantList pending{id, static_cast<int>(Verdict::Pending), outcomeName(Outcome::Cancelled)};
    const int size = sql.run("INSERT INTO results (run, verdict, outcome, number, question, key) "
                             "SELECT ?, ?, ?, number, id, key FROM questions "
                             "WHERE dataset = (SELECT dataset FROM runs WHERE id = ?) AND " +
                                 condition,
                             pending + QVariantList{id} + values);
    sql.run("INSERT INTO tallies (run, verdict, outcome, size, cause) VALUES (?, ?, ?, ?, '')",
            pending + QVariantList{size});
    return size;
}

void deleteRun(Transaction& sql, RunId id) {
    sql.run("DELETE FROM runs WHERE id = ?", {id});
    sql.run("DELETE FROM datasets WHERE id NOT IN (SELECT dataset FROM runs)");
    sql.run("DELETE FROM templates WHERE id NOT IN (SELECT template FROM runs)");
}

} // namespace pal
