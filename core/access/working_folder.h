#pragma once

#include "core/access/access.h"
#include "core/base/result.h"

#include <QTemporaryDir>

#include <optional>

namespace pal {

/// Fails, and says how to attach it, if a file that the environment names has no content and is not attached.
Result<> checkAttached(const Environment& environment, const Access& access = accessInForce().access);

/// The folder in which a program finds its files: a link to each that the user attached, and those that have their
/// own content, which go first. It is removed with this object, or when the process exits.
class WorkingFolder {
public:
    WorkingFolder();

    /// Makes it hold just those files. It costs nothing if they are the same as last time.
    Result<> fill(const Environment& environment, const Access& access = accessInForce().access);

    [[nodiscard]] QString path() const { return m_folder.path(); }
    /// Where each really is, by its name. With the folder, these are all that a program must be able to read.
    [[nodiscard]] const QMap<QString, QString>& realPaths() const { return m_realPaths; }

private:
    struct Contents {
        QMap<QString, QString> links;
        QMap<QString, std::string> written;

        bool operator==(const Contents&) const = default;
    };

    Result<> replaceWith(const Contents& contents);

    QTemporaryDir m_folder;
    std::optional<Contents> m_contents;
    QMap<QString, QString> m_realPaths;
};

} // namespace pal
