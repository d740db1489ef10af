#pragma once

#include "core/protocol/job.h"

#include <Qsci/qscilexercustom.h>

namespace pal::ui {

/// Colours SQL or bash, with the style numbers of QScintilla's Python lexer. QScintilla's own lexers for them take an
/// apostrophe in a template's prose for the start of a string that never ends.
class SpanLexer final : public QsciLexerCustom {
public:
    /// `amongProse` makes each blank line and fence a fresh start.
    SpanLexer(QObject* parent, Language language, bool amongProse)
        : QsciLexerCustom(parent), m_language(language), m_amongProse(amongProse) {}

    [[nodiscard]] const char* language() const override;
    [[nodiscard]] QString description(int style) const override;
    void styleText(int start, int end) override;

private:
    void stylePassage(const QString& text);

    Language m_language;
    bool m_amongProse;
};

} // namespace pal::ui
