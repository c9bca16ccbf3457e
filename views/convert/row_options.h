#pragma once

#include "model/session/job.h"
#include "views/convert/conversion_row.h"

namespace lapidary {

class ImageSection;

/// Shows a row's preview, its target format, and the options that apply to them.
class RowOptions : public Section {
    Q_OBJECT

public:
    using Change = std::function<void(ConversionRow&)>;

    explicit RowOptions(QWidget* parent = nullptr);

    /// Pass `refill` = false if the change came from these fields, so that typing is not interrupted.
    void setRow(const ConversionRow& row, bool refill);
    bool isIdle() const { return !m_previewJob.isRunning(); }

signals:
    /// `change` is to be applied to every selected row.
    void changeRequested(const lapidary::RowOptions::Change& change);

private:
    void connectFields();
    void populateFields(const ConversionRow& row);
    Result<PixelOptions> getPixelOptions() const;

    QLabel* m_picture;
    QLabel* m_details;
    QComboBox* m_target;
    QComboBox* m_storage;
    QComboBox* m_layout;
    QComboBox* m_order;
    QComboBox* m_bits;
    QLineEdit* m_range;
    ReadOptionsSection* m_read;
    ImageSection* m_image;
    Job m_previewJob;
};

} // namespace lapidary
