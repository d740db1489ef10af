#pragma once

#include "core/base/result.h"

#include <QWidget>

class QLineEdit;

namespace pal::ui {

/// Edits one model's price. It is saved as soon as both halves are given, and removed when neither is.
class PriceRow : public QWidget {
    Q_OBJECT

public:
    PriceRow();

    /// With an empty spec there is no price to edit.
    void showPriceOf(const QString& spec);
    /// Fails if what has been typed is no price, or could not be saved.
    Result<> commit();

signals:
    void failed(const QString& message);

private:
    QString m_spec;
    QLineEdit* m_prompt;
    QLineEdit* m_reply;
};

} // namespace pal::ui
