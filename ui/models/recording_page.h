#pragma once

#include "ui/models/model_page.h"

class QLineEdit;

namespace pal::ui {

/// Names a file of recorded replies.
class RecordingPage : public ModelPage {
    Q_OBJECT

public:
    RecordingPage();

    [[nodiscard]] ModelChoice choice() const override;
    void showChoice(const ModelChoice& choice) override;

private:
    void browse();

    QLineEdit* m_path;
};

} // namespace pal::ui
