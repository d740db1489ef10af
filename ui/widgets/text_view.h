#pragma once

#include "ui/theme/theme.h"

#include <QPlainTextEdit>

namespace pal::ui {

/// Read-only text in runs of the theme's colours.
class TextView : public QPlainTextEdit {
    Q_OBJECT

public:
    struct Run {
        QString text;
        Colour tint = Colour::Text;
        std::optional<Colour> fill;

        bool operator==(const Run&) const = default;
    };
    /// Laying out more would hold up the window. The start of a longer text is left out, with a note.
    static constexpr qsizetype maxCharacters = 30'000;

    TextView(const char* name, const QString& accessibleName);

    /// Takes effect when the view is next visible.
    void setRuns(const QList<Run>& runs, bool showEnd = false);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void fill();

    QList<Run> m_runs;
    bool m_showEnd = false;
    bool m_stale = false;
};

} // namespace pal::ui
