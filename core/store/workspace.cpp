#include "core/store/workspace.h"

#include "core/base/files.h"
#include "core/prompt/library.h"
#include "core/store/recording_json.h"

#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace pal {
namespace {

constexpr int formatVersion = 1;
constexpr qint64 maxFileBytes = 256 << 20;

QJsonObject recordingToJson(const Recording& recording) {
    return {{"model", recording.model},
            {"template", recording.templateText},
            {"inputs", toJson(recording.inputs)},
            {"replies", toJson(recording.replies)}};
}

Recording recordingFrom(const QJsonObject& object) {
    return {object["model"].toString(), object["template"].toString(), inputsFrom(object["inputs"].toObject()),
            repliesFrom(object["replies"].toArray())};
}

QJsonObject workspaceToJson(const Workspace& workspace) {
    // A password or a query in an address may be a key.
    static const QRegularExpression secret(R"((^|//)\K[^/]*@|\?.*)");
    QJsonArray edits;
    for (const auto& [program, inputs, partOf] : workspace.edits) {
        QJsonObject edit{{"program", program}, {"inputs", toJson(inputs)}};
        if (partOf) {
            edit.insert("part_of", *partOf);
        }
        edits.append(edit);
    }
    QJsonObject object{{"version", formatVersion},
                       {"inputs", toJson(workspace.inputs)},
                       {"template_origin", workspace.templateOrigin},
                       {"model", workspace.model.spec},
                       {"base_url", QString(workspace.model.baseUrl).remove(secret)},
                       {"edits", edits}};
    if (workspace.unsavedTemplate) {
        object.insert("unsaved_template", *workspace.unsavedTemplate);
    }
    if (workspace.editedFrom) {
        object.insert("edited_from", *workspace.editedFrom);
    }
    if (workspace.recording) {
        object.insert("recording", recordingToJson(*workspace.recording));
    }
    return object;
}

Workspace workspaceFrom(const QJsonObject& object) {
    Workspace workspace{.inputs = inputsFrom(object["inputs"].toObject()),
                        .templateOrigin = object["template_origin"].toString(),
                        .model = {object["model"].toString("local"), object["base_url"].toString()}};
    for (const QJsonArray edits = object["edits"].toArray(); const QJsonValue edit : edits) {
        workspace.edits.append({edit["program"].toString(), inputsFrom(edit["inputs"].toObject()),
                                edit["part_of"].isDouble() ? std::optional(edit["part_of"].toInt()) : std::nullopt});
    }
    if (object.contains("unsaved_template")) {
        workspace.unsavedTemplate = object["unsaved_template"].toString();
    }
    if (object.contains("edited_from")) {
        workspace.editedFrom = object["edited_from"].toString();
    }
    if (object.contains("recording")) {
        workspace.recording = recordingFrom(object["recording"].toObject());
    }
    return workspace;
}

QJsonObject readObject(const QString& path) {
    return QJsonDocument::fromJson(readTextFile(path, maxFileBytes).value_or(QString()).toUtf8()).object();
}

} // namespace

Workspace exampleWorkspace() {
    const Recording recording = recordingFrom(readObject(":/prompts/example.json"));
    return {.inputs = recording.inputs, .templateOrigin = defaultTemplateName, .recording = recording};
}

WorkspaceFile::WorkspaceFile(const QString& folder) {
    QDir().mkpath(folder);
    for (int window = 1; !m_lock || m_lock->error() == QLockFile::LockFailedError; ++window) {
        m_path = folder + (window == 1 ? "/workspace.json" : QString("/workspace-%1.json").arg(window));
        m_lock = std::make_unique<QLockFile>(m_path + ".lock");
        m_lock->setStaleLockTime(0); // Stale only once its process is gone.
        m_lock->tryLock();
    }
}

Result<std::optional<Workspace>> WorkspaceFile::load() const {
    if (!QFileInfo::exists(m_path)) {
        return std::nullopt;
    }
    const QJsonObject object = readObject(m_path);
    const int version = object["version"].toInt();
    if (version == formatVersion) {
        return workspaceFrom(object);
    }
    const QString aside = m_path + QDateTime::currentDateTime().toString(".yyyyMMdd-hhmmss");
    const QString kept = QFile::rename(m_path, aside) ? aside : m_path;
    return failure(version > formatVersion
                       ? QObject::tr("Your last work was saved by a newer PAL Workbench. It is kept in %1.").arg(kept)
                       : QObject::tr("Your last work could not be read. Its file is kept as %1.").arg(kept));
}

Result<> WorkspaceFile::save(const Workspace& workspace) const {
    QDir().mkpath(QFileInfo(m_path).path());
    return writeFileAtomically(m_path, QJsonDocument(workspaceToJson(workspace)).toJson());
}

} // namespace pal
