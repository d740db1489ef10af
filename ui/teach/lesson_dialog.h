#pragma once

#include "core/teach/lesson.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace pal::ui {

class MessageBar;

/// Asks for the words of a step, and adds it to one of the user's lessons or a new one. It deletes itself.
class LessonDialog : public QDialog {
    Q_OBJECT

public:
    LessonDialog(LessonStep step, const QString& lastPath, QWidget* parent);

    void accept() override;

signals:
    void added(const QString& path);

private:
    LessonStep m_step;
    QComboBox* m_lesson;
    QLineEdit* m_lessonTitle;
    QLineEdit* m_title;
    QPlainTextEdit* m_text;
    QPlainTextEdit* m_reveal;
    MessageBar* m_message;
};

} // namespace pal::ui
