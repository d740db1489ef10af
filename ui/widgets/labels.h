#pragma once

#include "ui/theme/theme.h"

#include <QLabel>

namespace pal::ui {

/// Plain text in one of the theme's colours.
class TextLabel : public QLabel {
public:
    explicit TextLabel(const QString& text = {}, Colour tint = Colour::Text);
    void setColour(Colour tint);

protected:
    void changeEvent(QEvent* event) override;

private:
    Colour m_tint;
};

/// One line that gives way when there is no room for it, and then shows whole in its tooltip.
class ElidedLabel : public TextLabel {
public:
    explicit ElidedLabel(Colour tint = Colour::Muted);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

/// The start of a long text, with an ellipsis.
QString abridged(const QString& text, qsizetype maxCharacters);

void emphasise(QWidget* widget, double scale = 1);

/// What an empty pane says.
TextLabel* makeEmptyState();

} // namespace pal::ui
