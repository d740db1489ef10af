#include "ui/session/template_document.h"

#include "core/base/background.h"
#include "core/base/files.h"
#include "core/prompt/library.h"
#include "core/prompt/schema_files.h"

#include <QFileInfo>
#include <QPointer>

namespace pal::ui {
namespace {

TemplateDocument::Analysis analyse(const QString& text, const QString& origin) {
    return {withSchemaFiles(text, origin).and_then(parseTemplate), outlineTemplate(splitLines(text))};
}

} // namespace

TemplateDocument::TemplateDocument() {
    m_pause.setSingleShot(true);
    m_pause.setInterval(40);
    connect(&m_pause, &QTimer::timeout, this, [this] { analyseInBackground(); });
    // Git and editors write in several steps, and replace the file, so its folder is watched too.
    m_fileSettling.setSingleShot(true);
    m_fileSettling.setInterval(200);
    connect(&m_fileSettling, &QTimer::timeout, this, &TemplateDocument::lookAtFile);
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
        connect(&m_watcher, signal, this, [this] {
            if (!m_fileSettling.isActive()) {
                m_fileSettling.start();
            }
        });
    }
    startNew();
}

QString TemplateDocument::title() const {
    return m_origin.isEmpty() ? tr("untitled") : QFileInfo(m_origin).fileName();
}

bool TemplateDocument::fileHasChanged() const {
    return QFileInfo::exists(m_origin) && readTemplateAsWritten(m_origin).value_or(QString()) != m_savedText;
}

const Result<Template>& TemplateDocument::parsed() {
    // A schema's file may have been mended since.
    if (m_analysedText != m_text || (!m_analysis.parsed && textWithSchemas().and_then(parseTemplate))) {
        adopt(m_text, analyse(m_text, m_origin));
    }
    return m_analysis.parsed;
}

Result<QString> TemplateDocument::textWithSchemas() const {
    return withSchemaFiles(m_text, m_origin);
}

void TemplateDocument::adopt(const QString& text, Analysis analysis) {
    m_analysedText = text;
    m_analysis = std::move(analysis);
    emit analysed();
}

QCoro::Task<> TemplateDocument::analyseInBackground() {
    const QPointer self(this);
    const QString text = m_text;
    const auto work = [text, origin = m_origin] { return analyse(text, origin); };
    Analysis analysis = co_await inBackground(work);
    if (self && text == m_text) {
        adopt(text, std::move(analysis));
    }
}

void TemplateDocument::analyseSoon() {
    constexpr qsizetype quickCharacters = 30'000;
    if (m_text.size() <= quickCharacters) {
        adopt(m_text, analyse(m_text, m_origin));
    } else {
        analyseInBackground();
    }
}

void TemplateDocument::edit(const QString& text) {
    m_text = text;
    m_isBeingTyped = true;
    m_pause.start();
    emit changed();
}

void TemplateDocument::revise(const QString& text) {
    leavePast();
    if (text != std::exchange(m_text, text)) {
        m_isBeingTyped = false;
        emit revised();
        emit changed();
        analyseSoon();
    }
}

void TemplateDocument::replace(const QString& origin, const QString& savedText, const QString& text) {
    leavePast();
    m_origin = origin;
    m_seenOnDisk = m_savedText = savedText;
    m_text = text;
    m_isBeingTyped = false;
    watchFile();
    emit loaded();
    emit changed();
    analyseSoon();
}

void TemplateDocument::startNew() {
    replace({}, starterTemplate(), starterTemplate());
}

void TemplateDocument::startFrom(const QString& text) {
    replace({}, {}, text);
}

Result<> TemplateDocument::open(const QString& nameOrPath) {
    const QString origin = originOf(nameOrPath);
    return readTemplateAsWritten(origin).map([&](const QString& text) { replace(origin, text, text); });
}

Result<> TemplateDocument::restore(const QString& origin, const std::optional<QString>& unsaved,
                                   const std::optional<QString>& editedFrom) {
    const Result<QString> saved = origin.isEmpty() ? starterTemplate() : readTemplateAsWritten(origin);
    if (!saved && !unsaved) {
        return open(defaultTemplateName).and_then([&] { return Result<>(tl::unexpect, saved.error()); });
    }
    const QString savedText = saved ? editedFrom.value_or(*saved) : QString();
    replace(origin, savedText, unsaved.value_or(savedText));
    lookAtFile();
    return {};
}

Result<> TemplateDocument::saveAs(const QString& path) {
    return writeFileAtomically(path, hasFile() ? encodedLike(m_origin, m_text) : m_text.toUtf8()).map([&] {
        const QString before = std::exchange(m_origin, QFileInfo(path).absoluteFilePath());
        m_seenOnDisk = m_savedText = m_text;
        watchFile();
        if (before != m_origin) {
            emit renamed(before);
            analyseSoon();
        }
        emit changed();
    });
}

Result<> TemplateDocument::reload() {
    return readTemplateAsWritten(m_origin).map([&](const QString& text) {
        m_savedText = text;
        revise(text);
        emit changed();
    });
}

void TemplateDocument::watchFile() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    for (const QString& path : {m_origin, QFileInfo(m_origin).path()}) {
        if (hasFile() && QFileInfo::exists(path)) {
            m_watcher.addPath(path);
        }
    }
}

void TemplateDocument::lookAtFile() {
    if (!hasFile()) {
        return;
    }
    watchFile();
    const Result<QString> read = readTemplateAsWritten(m_origin);
    const auto onDisk = read ? std::optional(*read) : std::nullopt;
    if (onDisk == std::exchange(m_seenOnDisk, onDisk)) {
        return;
    }
    if (!onDisk) {
        m_savedText.clear(); // The text is now the only copy.
        emit changed();
        emit fileVanished();
        return;
    }
    if (!isModified() || *onDisk == m_text) {
        m_savedText = *onDisk;
        revise(*onDisk);
        emit changed();
    }
    emit fileChanged();
}

void TemplateDocument::showPast(const QString& origin, const QString& text) {
    if (text == m_text || text == textWithSchemas()) {
        leavePast();
    } else if (!isModified() && !hasFile() && readTemplateAsWritten(origin).value_or(QString()) == text) {
        replace(origin, text, text);
    } else {
        m_past = Past{origin, text};
        emit pastChanged();
    }
}

void TemplateDocument::leavePast() {
    if (std::exchange(m_past, std::nullopt)) {
        emit pastChanged();
    }
}

} // namespace pal::ui
