#include "core/eval/run_lines.h"

#include "core/eval/run_json.h"
#include "core/eval/solution_json.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <nlohmann/json.hpp>

namespace pal {
namespace {

constexpr int linesFormat = 1;
/// The members that a line has beyond its solution's.
constexpr std::array addedMembers{"row",     "verdict", "cause",    "explanation", "template", "label",  "target",
                                  "correct", "inputs",  "settings", "hint",        "doubtful", "worked", "divergence"};

QByteArray compact(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

/// The model's address is left out: it may hold a secret, and no reader would trust it.
QJsonObject settingsOf(Transaction& sql, const Run& run) {
    const Record dataset = sql.select("SELECT digest, size FROM datasets WHERE id = ?", {run.dataset}).value(0);
    const bool isShard = run.settings.shard.count > 1 && run.rerunOf == 0;
    const Shard shard = isShard ? run.settings.shard : Shard();
    return {{"format", linesFormat},
            {"dataset", run.datasetName},
            {"digest", dataset.value(0).toString()},
            {"rows", isShard ? dataset.value(1).toInt() : run.score.total},
            {"shard", QJsonArray{shard.index, shard.count}},
            {"template_text", run.settings.templateText},
            {"check", run.settings.check},
            {"files", toJson(run.files)},
            {"seconds", run.seconds}};
}

Result<LineSettings> settingsFrom(const QJsonDocument& line) {
    const QJsonValue settings = line["settings"];
    if (settings["format"].toInt() != linesFormat) {
        return failure(QObject::tr("It is in a format that this PAL Workbench does not know."));
    }
    constexpr double longestRun = 1e9;
    const Run run{.datasetName = settings["dataset"].toString(),
                  .settings = {.templateName = line["template"].toString(),
                               .templateText = settings["template_text"].toString(),
                               .model = {.spec = {}},
                               .check = settings["check"].toString(),
                               .shard = {settings["shard"][0].toInt(), settings["shard"][1].toInt()}},
                  .modelName = line["model"].toString(),
                  .seconds = std::clamp(settings["seconds"].toDouble(), 0.0, longestRun),
                  .files = usedFilesFrom(settings["files"].toArray())};
    return LineSettings{run, settings["rows"].toInt(), settings["digest"].toString()};
}

} // namespace

QByteArray lineOf(const Run& run, const StoredRow& stored, QJsonObject more) {
    const QJsonObject grade = toJson(stored.summary);
    for (auto member = grade.begin(); member != grade.end(); ++member) {
        more[member.key()] = member.value();
    }
    more["template"] = run.settings.templateName;
    const std::optional<Label> label = stored.row.labelAfter(stored.summary.mark);
    if (label) {
        more["target"] = label->text();
    }
    if (label || !run.settings.check.isEmpty()) {
        more["correct"] = stored.summary.correct ? QJsonValue(*stored.summary.correct) : QJsonValue();
    }
    // The data set's own label, where the target does not tell all of it.
    if (const QJsonValue own = stored.row.label ? labelToText(*stored.row.label) : QJsonValue();
        label && own != label->text()) {
        more["label"] = own;
    }
    if (stored.summary.mark.doubtful) {
        more["doubtful"] = true;
    }
    if (!stored.row.worked.isEmpty()) {
        more["worked"] = stored.row.worked;
    }
    if (const QJsonObject inputs = furtherInputsOf(stored.row.inputs); !inputs.isEmpty()) {
        more["inputs"] = inputs;
    }
    const QByteArray solution = !stored.solution.isEmpty() ? stored.solution
                                                           : compact({{"question", stored.row.inputs.value("question")},
                                                                      {"model", run.modelName},
                                                                      {"outcome", outcomeName(Outcome::Cancelled)},
                                                                      {"answer", QJsonValue()},
                                                                      {"attempts", QJsonArray()},
                                                                      {"hints", QJsonArray()}});
    return solution.chopped(1) + ',' + compact(more).mid(1);
}

void forEachLine(Transaction& sql, const Run& run, const std::function<bool(const QByteArray&)>& visit) {
    QJsonObject first{{"settings", settingsOf(sql, run)}};
    forEachRow(sql, run.id,
               [&](const StoredRow& stored) { return visit(lineOf(run, stored, std::exchange(first, {}))); });
}

Result<RunLine> readLine(const QByteArray& line) {
    // Qt's parser goes first, as it refuses deep nesting.
    const QJsonDocument json = QJsonDocument::fromJson(line);
    auto members = json.isObject() ? nlohmann::ordered_json::parse(line.begin(), line.end(), nullptr, false) : nullptr;
    if (!members.is_object() || json["row"].toInt() < 1 || !json["question"].isString() ||
        !json["attempts"].isArray()) {
        return failure(QObject::tr("It is not a whole row of a run, as `palwb eval --out` writes them."));
    }
    RunLine read{{json["row"].toInt(), inputsFrom(json["question"].toString(), json["inputs"].toObject())}};
    if (const QJsonValue label = json[json["label"].isUndefined() ? "target" : "label"]; label.isString()) {
        read.row.label = json["label"].isString() ? labelFromText(label.toString()) : Label{{label.toString()}};
    }
    read.row.worked = json["worked"].toString();
    const QString target = json["target"].toString();
    read.mark = {json["doubtful"].toBool() || json["verdict"] == verdictName(Verdict::Doubtful),
                 target == read.row.label.value_or(Label()).text() ? QString() : target};
    if (json["settings"].isObject()) {
        const Result<LineSettings> settings = settingsFrom(json);
        if (!settings) {
            return tl::unexpected(settings.error());
        }
        read.settings = *settings;
    }
    if (json["attempts"].toArray().isEmpty()) {
        return read;
    }
    for (const char* member : addedMembers) {
        members.erase(member);
    }
    read.solution = QByteArray::fromStdString(members.dump());
    return readSolution(read.solution).map([&](const Solution&) { return read; });
}

} // namespace pal
