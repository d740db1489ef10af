#pragma once

#include "ui/session/session.h"

#include <QScrollArea>

namespace pal::ui {

/// A field for each input that the template declares beyond the question. Hidden while there are none.
class InputFields : public QScrollArea {
    Q_OBJECT

public:
    explicit InputFields(Session& session);

private:
    void offerFields();
    QWidget* makeField(const QString& name, const InputDetails& details);

    Session& m_session;
    QStringList m_names;
    QMap<QString, InputDetails> m_details;
};

} // namespace pal::ui
