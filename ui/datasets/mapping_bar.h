#pragma once

#include "core/dataset/dataset.h"

#include <QWidget>

class QComboBox;
class QGridLayout;

namespace pal::ui {

/// A box for each part of a row, to choose the column that feeds it.
class MappingBar : public QWidget {
    Q_OBJECT

public:
    /// Tab comes to the boxes from `before`.
    explicit MappingBar(QWidget& before);

    void showLayout(const DatasetSource& source, const DatasetLayout& layout);

signals:
    /// Only what the user chose is set, so that the rest is still found by its name.
    void changed(const pal::Mapping& mapping);

private:
    struct Field {
        QString key;
        QString title;
        QList<std::pair<QString, QString>> options; ///< Each value with its title.
        QString value;
        std::function<void(Mapping&, const QString&)> set;
    };

    static QList<Field> fieldsOf(const DatasetSource& source, const DatasetLayout& layout);
    void rebuild(const QList<Field>& fields);

    QWidget& m_before;
    QGridLayout* m_grid;
    QStringList m_keys;
    QList<QComboBox*> m_boxes;
    Mapping m_chosen;
};

} // namespace pal::ui
