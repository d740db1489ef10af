#pragma once

#include <QWidget>

#include <functional>

namespace pal::ui {

/// What the charts share: marks that explain themselves and lead somewhere, by mouse or by the arrow keys and Enter.
class Chart : public QWidget {
    Q_OBJECT

public:
    Chart(const char* name, const QString& title);

protected:
    struct Mark {
        QRectF area;
        QString text;
        std::function<void()> open;
    };

    /// Gives the marks that it drew.
    virtual QList<Mark> draw(QPainter& painter, const QRectF& room) const = 0;
    /// In place of a chart with nothing to show.
    static void drawNote(QPainter& painter, const QRectF& room, const QString& text);

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void point(qsizetype mark);
    void open();

    QList<Mark> m_marks;
    qsizetype m_pointed = -1;
};

} // namespace pal::ui
