#include "ui/teach/markdown_view.h"

#include "ui/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextDocumentFragment>
#include <QTextFrame>

namespace pal::ui {
namespace {

void insertMarkdown(QTextCursor& writer, const QString& markdown) {
    constexpr qsizetype maxCharacters = 50'000;
    QTextDocument parsed;
    parsed.setDefaultFont(writer.document()->defaultFont());
    parsed.setMarkdown(markdown.left(maxCharacters),
                       QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                           QTextDocument::MarkdownNoHTML);
    // Qt gives code the size of the desktop's fixed font, whatever the size around it.
    for (QTextBlock block = parsed.begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (range.format.hasProperty(QTextFormat::FontFamilies) || range.format.fontFixedPitch()) {
                QTextCursor code(block);
                code.setPosition(block.position() + range.start);
                code.setPosition(code.position() + range.length, QTextCursor::KeepAnchor);
                QTextCharFormat format;
                format.setFont(codeFont(parsed.defaultFont()));
                format.setForeground(colour(Colour::Keyword));
                code.setCharFormat(format);
            }
        }
    }
    writer.insertFragment(QTextDocumentFragment(&parsed));
}

} // namespace

MarkdownView::MarkdownView(const char* name, const QString& accessibleName) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    document()->setIndentWidth(2 * largeGap);
}

void MarkdownView::display(const QString& heading, const QString& markdown, const QString& sequel) {
    if (std::tie(heading, markdown, sequel) != std::tie(m_heading, m_markdown, m_sequel)) {
        std::tie(m_heading, m_markdown, m_sequel) = std::tie(heading, markdown, sequel);
        fill();
    }
}

QVariant MarkdownView::loadResource(int /*type*/, const QUrl& /*name*/) {
    // With no picture at all, the document would look for the file by itself.
    QImage blank(1, 1, QImage::Format_ARGB32);
    blank.fill(Qt::transparent);
    return blank;
}

void MarkdownView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        fill();
    }
}

void MarkdownView::fill() {
    clear();
    document()->setDocumentMargin(largeGap);
    document()->setDefaultFont(readingFont(font()));
    QTextCursor writer(document());
    QTextBlockFormat spaced;
    spaced.setBottomMargin(gap);
    writer.setBlockFormat(spaced);
    if (!m_heading.isEmpty()) {
        QTextCharFormat large;
        large.setFontWeight(QFont::Bold);
        large.setFontPointSize(document()->defaultFont().pointSizeF() * 1.25);
        writer.insertText(m_heading, large);
        writer.insertBlock(spaced, {});
    }
    insertMarkdown(writer, m_markdown);
    if (!m_sequel.isEmpty()) {
        QTextFrameFormat apart;
        apart.setBackground(colour(Colour::InfoFill));
        apart.setPadding(gap);
        apart.setTopMargin(gap);
        QTextFrame* frame = writer.insertFrame(apart);
        writer.setBlockFormat(spaced);
        insertMarkdown(writer, m_sequel);
        verticalScrollBar()->setValue(static_cast<int>(document()->documentLayout()->frameBoundingRect(frame).top()));
    }
    QTextBlockFormat airy;
    airy.setLineHeight(115, QTextBlockFormat::ProportionalHeight);
    writer.select(QTextCursor::Document);
    writer.mergeBlockFormat(airy);
}

} // namespace pal::ui
