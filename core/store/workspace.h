#pragma once

#include "core/model/open_model.h"
#include "core/solve/recording.h"

#include <QLockFile>

namespace pal {

/// What the user has typed and last saw, kept from one start of the window to the next.
struct Workspace {
    struct Edit {
        QString program;
        Inputs inputs;
        std::optional<int> partOf; ///< For an edit of a turn or a stage, which of the recording's replies that is.
    };

    Inputs inputs;
    QString templateOrigin;                 ///< A shipped template's name, a file's path, or empty for a new one.
    std::optional<QString> unsavedTemplate; ///< Its text, if that differs from its origin's.
    std::optional<QString> editedFrom;      ///< What its origin held then, to tell whether that has changed since.
    ModelChoice model;
    std::optional<Recording> recording;
    QList<Edit> edits;
};

/// For the first start: a question, and what a real model once replied.
Workspace exampleWorkspace();

/// A workspace's file. Each open window has one to itself, so that none overwrites another's work.
class WorkspaceFile {
public:
    explicit WorkspaceFile(const QString& folder);

    /// A further window's file is opened again only by a further window.
    [[nodiscard]] bool isOpenedAtNextStart() const { return m_path.endsWith("/workspace.json"); }

    /// Nothing on the first start. A file that cannot be read is set aside, whole, and the error says where.
    [[nodiscard]] Result<std::optional<Workspace>> load() const;
    /// Any thread may call it.
    [[nodiscard]] Result<> save(const Workspace& workspace) const;

private:
    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace pal
