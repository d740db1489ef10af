#include "ui/session/template_document.h"

#include "core/base/background.h"
#include "core/base/files.h"
#include "core/prompt/library.h"

#include <QFileInfo>
#include <QPointer>

namespace pal::ui {
namespace {

TemplateDocument::Analysis analyse(const QString& text) {
    return {parseTemplate(text), outlineTemplate(splitLines(text))};
}

} // namespace

TemplateDocument::TemplateDocument() {
    m_pause.setSingleShot(true);
    m_pause.setInterval(40);
    connect(&m_pause, &QTimer::timeout, this, [this] { analyseInBackground(); });
    startNew();
}

QString TemplateDocument::title() const {
    return m_origin.isEmpty() ? tr("untitled") : QFileInfo(m_origin).fileName();
}

bool TemplateDocument::fileHasChanged() const {
    return QFileInfo::exists(m_origin) && readTemplateText(m_origin).value_or(QString()) != m_savedText;
}

const Result<Template>& TemplateDocument::parsed() {
    if (m_analysedText != m_text) {
        adopt(m_text, analyse(m_text));
    }
    return m_analysis.parsed;
}

void TemplateDocument::adopt(const QString& text, Analysis analysis) {
    m_analysedText = text;
    m_analysis = std::move(analysis);
    emit analysed();
}

QCoro::Task<> TemplateDocument::analyseInBackground() {
    const QPointer self(this);
    const QString text = m_text;
    const auto work = [text] { return analyse(text); };
    Analysis analysis = co_await inBackground(work);
    if (self && text == m_text) {
        adopt(text, std::move(analysis));
    }
}

void TemplateDocument::edit(const QString& text) {
    m_text = text;
    m_pause.start();
    emit changed();
}

void TemplateDocument::replace(const QString& origin, const QString& savedText, const QString& text) {
    m_origin = origin;
    m_savedText = savedText;
    m_text = text;
    emit loaded();
    emit changed();
    constexpr qsizetype quickCharacters = 100'000;
    if (text.size() <= quickCharacters) {
        adopt(text, analyse(text));
    } else {
        analyseInBackground();
    }
}

void TemplateDocument::startNew() {
    replace({}, starterTemplate(), starterTemplate());
}

Result<> TemplateDocument::open(const QString& nameOrPath) {
    const QString origin =
        shippedTemplateNames().contains(nameOrPath) ? nameOrPath : QFileInfo(nameOrPath).absoluteFilePath();
    return readTemplateText(origin).map([&](const QString& text) { replace(origin, text, text); });
}

Result<> TemplateDocument::restore(const QString& origin, const std::optional<QString>& unsaved) {
    const Result<QString> saved = origin.isEmpty() ? starterTemplate() : readTemplateText(origin);
    if (!saved && !unsaved) {
        return open(defaultTemplateName).and_then([&] { return Result<>(tl::unexpect, saved.error()); });
    }
    const QString savedText = saved.value_or(QString());
    replace(origin, savedText, unsaved.value_or(savedText));
    return {};
}

Result<> TemplateDocument::saveAs(const QString& path) {
    return writeFileAtomically(path, m_text.toUtf8()).map([&] {
        m_origin = QFileInfo(path).absoluteFilePath();
        m_savedText = m_text;
        emit changed();
    });
}

} // namespace pal::ui
