#pragma once

#include "ui/explain/explanation.h"
#include "ui/widgets/message_bar.h"

namespace pal::ui {

class ProgramEditor;

/// As a bar, the program's hints. In its editor it underlines their lines, and boxes the uses of the pointed quantity.
class ProgramMarks : public MessageBar {
    Q_OBJECT

public:
    ProgramMarks(Explanation& explanation, ProgramEditor& editor);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showHints();
    void showPointed();

    Explanation& m_explanation;
    ProgramEditor& m_editor;
};

} // namespace pal::ui
