#pragma once

#include "ui/widgets/labels.h"

#include <QLineEdit>

class QsciScintilla;

namespace pal::ui {

/// Finds text in an editor as it is typed.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(QsciScintilla* editor);

    void open();
    void find(bool forward, bool includePresent = false);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void dismiss();

    QsciScintilla* m_editor;
    QLineEdit* m_text = new QLineEdit;
    TextLabel* m_verdict = new TextLabel({}, Colour::Fail);
};

} // namespace pal::ui
