#include "ui/datasets/mapping_bar.h"

#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QGridLayout>

namespace pal::ui {

MappingBar::MappingBar(QWidget& before) : m_before(before), m_grid(new QGridLayout(this)) {
    m_grid->setContentsMargins(gap, gap, gap, gap);
    m_grid->setHorizontalSpacing(largeGap);
    m_grid->setVerticalSpacing(2);
}

QList<MappingBar::Field> MappingBar::fieldsOf(const DatasetSource& source, const DatasetLayout& layout) {
    const Mapping& found = layout.mapping;
    const auto titled = [](const QStringList& values) {
        QList<std::pair<QString, QString>> options;
        for (const QString& value : values) {
            options.append({value, value.isEmpty() ? tr("(none)") : abridged(value.simplified(), 60)});
        }
        return options;
    };
    const auto columns = titled(QStringList{QString()} + layout.columns);
    QList<Field> fields;
    if (layout.sheets.size() > 1) {
        fields.append({"sheet", tr("Sheet"), titled(layout.sheets), found.sheet.value_or(""),
                       [](Mapping& mapping, const QString& sheet) { mapping = {.sheet = sheet}; }});
    }
    for (const auto& [key, title, part] : {std::tuple{"question", tr("Question"), &Mapping::question},
                                           {"label", tr("Label"), &Mapping::label},
                                           {"context", tr("Before the question"), &Mapping::context},
                                           {"choices", tr("Options"), &Mapping::choices},
                                           {"solution", tr("Worked solution"), &Mapping::solution}}) {
        fields.append({key, title, columns, (found.*part).value_or(""),
                       [part = part](Mapping& mapping, const QString& column) { mapping.*part = column; }});
    }
    for (const QString& name : source.inputs) {
        fields.append({"input." + name, '{' + name + '}', columns, found.inputs.value(name),
                       [name](Mapping& mapping, const QString& column) { mapping.inputs.insert(name, column); }});
    }
    if (layout.format.contains("CSV") || layout.format.contains("TSV")) {
        fields.append({"decimal",
                       tr("Numbers"),
                       {{"", tr("As found")}, {"point", "1,234.5"}, {"comma", "1.234,5"}},
                       source.mapping.decimal.value_or(""),
                       [](Mapping& mapping, const QString& decimal) {
                           mapping.decimal = decimal.isEmpty() ? std::nullopt : std::optional(decimal);
                       }});
    }
    return fields;
}

void MappingBar::showLayout(const DatasetSource& source, const DatasetLayout& layout) {
    m_chosen = source.mapping;
    const QList<Field> fields = fieldsOf(source, layout);
    // The boxes stay if they can, and with them the keyboard's focus.
    if (!std::ranges::equal(fields, m_keys, {}, &Field::key)) {
        rebuild(fields);
    }
    for (qsizetype place = 0; place < fields.size(); ++place) {
        const Field& field = fields.at(place);
        QComboBox* box = m_boxes.at(place);
        const QSignalBlocker quiet(box);
        box->clear();
        for (const auto& [value, title] : field.options) {
            box->addItem(title, value);
        }
        // Options can come from several columns at once.
        if (box->findData(field.value) < 0) {
            box->addItem(field.value, field.value);
        }
        box->setCurrentIndex(box->findData(field.value));
    }
}

void MappingBar::rebuild(const QList<Field>& fields) {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    m_keys.clear();
    m_boxes.clear();
    for (const Field& field : fields) {
        auto* box = new QComboBox;
        box->setObjectName("map." + field.key);
        box->setAccessibleName(field.title);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(4);
        connect(box, &QComboBox::currentIndexChanged, this, [this, box, set = field.set] {
            set(m_chosen, box->currentData().toString());
            emit changed(m_chosen);
        });
        constexpr int perLine = 6;
        const auto place = static_cast<int>(m_boxes.size());
        m_grid->addWidget(new TextLabel(field.title, Colour::Muted), place / perLine * 2, place % perLine);
        m_grid->addWidget(box, place / perLine * 2 + 1, place % perLine);
        // A new widget would otherwise come last of all for Tab.
        setTabOrder(m_boxes.isEmpty() ? &m_before : m_boxes.last(), box);
        m_keys << field.key;
        m_boxes << box;
    }
}

} // namespace pal::ui
