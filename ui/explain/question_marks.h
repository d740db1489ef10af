#pragma once

#include "ui/explain/explanation.h"

class QPlainTextEdit;

namespace pal::ui {

/// Underlines the question's linked quantities, and makes one that the program leaves out stand out.
class QuestionMarks : public QObject {
    Q_OBJECT

public:
    QuestionMarks(Explanation& explanation, QPlainTextEdit& question);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] bool isCurrent() const;
    [[nodiscard]] qsizetype linkUnder(QPoint point) const;
    void mark();

    Explanation& m_explanation;
    QPlainTextEdit& m_question;
};

} // namespace pal::ui
