#include "core/access/working_folder.h"

#include "core/base/file_name.h"

#include <QDir>
#include <QFileInfo>

namespace pal {
namespace {

/// Around all working folders, so that those of a sandbox that is never destroyed go too.
QString outerFolder() {
    static const QTemporaryDir folder(QDir::tempPath() + "/pal-files-XXXXXX");
    return folder.isValid() ? folder.path() : QDir::tempPath();
}

bool writeFile(const QString& path, const std::string& content) {
    QFile file(path);
    const auto size = static_cast<qint64>(content.size());
    return file.open(QIODevice::WriteOnly | QIODevice::NewOnly) && file.write(content.data(), size) == size &&
           file.flush();
}

} // namespace

Result<> checkAttached(const Environment& environment, const Access& access) {
    for (const Attachment& file : environment.files) {
        const QString name = QString::fromStdString(file.name);
        if (file.content) {
            continue;
        }
        if (!access.files.contains(name)) {
            return failure(QObject::tr("The template needs the file “%1”. Attach one with --attach %1=PATH, or in "
                                       "Files and Grants.")
                               .arg(name));
        }
        if (!QFileInfo(access.files[name]).isFile()) {
            return failure(QObject::tr("%1, which is attached as “%2”, has gone.").arg(access.files[name], name));
        }
    }
    return {};
}

WorkingFolder::WorkingFolder() : m_folder(outerFolder() + "/XXXXXX") {}

Result<> WorkingFolder::fill(const Environment& environment, const Access& access) {
    Contents wanted{access.files};
    wanted.links.removeIf([](const QMap<QString, QString>::iterator& link) { return !QFileInfo(*link).isFile(); });
    for (const Attachment& file : environment.files) {
        if (const QString name = QString::fromStdString(file.name); !isPlainFileName(name)) {
            return failure(QObject::tr("“%1” cannot be a file's name.").arg(name));
        } else if (file.content) {
            wanted.links.remove(name);
            wanted.written.insert(name, *file.content);
        }
    }
    return checkAttached(environment, access).and_then([&] {
        return wanted == m_contents ? Result<>() : replaceWith(wanted);
    });
}

Result<> WorkingFolder::replaceWith(const Contents& contents) {
    bool isMade = m_folder.isValid();
    for (const QString& name : m_realPaths.keys()) {
        QFile::remove(m_folder.filePath(name));
    }
    m_realPaths = contents.links;
    for (const auto& [name, real] : contents.links.asKeyValueRange()) {
        isMade = isMade && QFile::link(real, m_folder.filePath(name));
    }
    for (const auto& [name, content] : contents.written.asKeyValueRange()) {
        m_realPaths.insert(name, m_folder.filePath(name));
        isMade = isMade && writeFile(m_folder.filePath(name), content);
    }
    m_contents = isMade ? std::optional(contents) : std::nullopt;
    return isMade ? Result<>()
                  : failure(QObject::tr("Cannot make the programs' folder in %1. Free some space there, or set TMPDIR.")
                                .arg(QDir::tempPath()));
}

} // namespace pal
