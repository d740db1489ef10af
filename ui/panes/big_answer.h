#pragma once

#include "ui/session/attempt_list.h"
#include "ui/widgets/labels.h"

namespace pal::ui {

/// An attempt's answer in large type, or its state while it has none.
class BigAnswer : public ElidedLabel {
    Q_OBJECT

public:
    explicit BigAnswer(const char* name);

    void showEntry(const Entry* entry, bool isConcealed, bool isOutdated);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    bool m_isAnswer = false;
};

} // namespace pal::ui
