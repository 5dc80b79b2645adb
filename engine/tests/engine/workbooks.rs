//! Contests from `.xlsx`, `.xls` and `.ods` files. The samples were written by openpyxl, xlwt and odfpy.

use crate::lab::{Lab, column};
use serde_json::json;
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const XLSX: &[u8] = include_bytes!("../workbooks/form.xlsx");
pub const XLS: &[u8] = include_bytes!("../workbooks/form.xls");
pub const ODS: &[u8] = include_bytes!("../workbooks/form.ods");
pub const XLSX_ENTRIES: &str = "xl/worksheets/sheet2.xml";

/// A zipped workbook with one of its parts changed.
pub fn edited(book: &[u8], part: &str, edit: impl FnOnce(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut old = ZipArchive::new(Cursor::new(book)).unwrap();
    let mut bytes = Vec::new();
    old.by_name(part).unwrap().read_to_end(&mut bytes).unwrap();
    let (changed, mut new) = (old.index_for_name(part), ZipWriter::new(Cursor::new(Vec::new())));
    for index in (0..old.len()).filter(|&index| Some(index) != changed) {
        new.raw_copy_file(old.by_index_raw(index).unwrap()).unwrap();
    }
    new.start_file(part, SimpleFileOptions::default()).unwrap();
    new.write_all(&edit(bytes)).unwrap();
    new.finish().unwrap().into_inner()
}

fn replaced(book: &[u8], part: &str, old: &str, new: &str) -> Vec<u8> {
    edited(book, part, |bytes| {
        let text = String::from_utf8(bytes).unwrap();
        assert!(text.contains(old));
        text.replace(old, new).into()
    })
}

#[test]
fn every_kind_of_workbook_gives_the_same_contest() {
    let lab = Lab::with(&[]);
    for book in [XLSX, XLS, ODS] {
        lab.write("book", book);
        let result = lab.json("blotto contest book");
        assert_eq!(
            ["id", "row", "allocation"].map(|field| column(&result["standings"], field)),
            [
                json!(["Zoë", "bo", "cy"]),
                json!([4, 5, 7]),
                json!([[0, 4, 6], [3, 3, 4], [10, 0, 0]])
            ]
        );
        assert_eq!(column(&result["rejected"], "id"), json!(["fraction"]));
        assert_eq!([&result["sheet"], &result["columns"]], [&json!("Entries"), &json!([3, 4, 5])]);
    }
}

#[test]
fn the_sheet_must_be_named_where_several_could_be_meant() {
    let lab = Lab::with(&[]);
    lab.write("book", replaced(XLSX, "xl/workbook.xml", "\"hidden\"", "\"visible\""));
    lab.run("blotto contest book").status(1).complains(r#"--sheet one of "Entries", "Last year""#);
    lab.run("blotto contest book --sheet entries").status(0).says("of sheet \"Entries\"");
    assert_eq!(
        lab.json("blotto contest book --sheet 3")["standings"][0]["allocation"],
        json!([1, 9])
    );
    lab.run("blotto contest book --sheet 4").status(1).complains("there is no sheet \"4\"");
    lab.run("blotto contest book --sheet Notes").status(1).complains("on sheet \"Notes\"");
    lab.run("blotto contest lab.txt --sheet 1").status(1).complains("has no sheets");
}

#[test]
fn a_cell_in_the_far_corner_costs_only_its_row() {
    let lab = Lab::with(&[]);
    let corner = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    lab.write("book", replaced(XLSX, XLSX_ENTRIES, "</sheetData>", corner));
    assert_eq!(column(&lab.json("blotto contest book")["rejected"], "row"), json!([6, 1_048_576]));
}

#[test]
fn a_small_workbook_that_stands_for_a_huge_one_is_refused() {
    let lab = Lab::with(&[]);
    let far = |row| format!(r#"<row r="{row}"><c r="XFD{row}"><v>1</v></c></row>"#);
    let rows = (10..1000).map(far).collect::<String>() + "</sheetData>";
    lab.write("book", replaced(XLSX, XLSX_ENTRIES, "</sheetData>", &rows));
    lab.run("blotto contest book").status(1).complains("the limit of 4,000,000 cells");

    if cfg!(target_os = "linux") {
        let cell = format!(
            r#"<table:table-cell table:number-columns-repeated="1000" office:string-value="{}"/>"#,
            "x".repeat(10_000)
        );
        let row = format!(
            r#"<table:table-row table:number-rows-repeated="100">{cell}</table:table-row></table:table>"#
        );
        lab.write("book", replaced(ODS, "content.xml", "</table:table>", &row));
        lab.run("blotto contest book").status(1).complains("the limit of 512 MiB");
    }
}

#[test]
fn a_workbook_that_is_cut_short_is_refused_with_a_remedy() {
    let lab = Lab::with(&[]);
    for book in [XLSX, XLS, ODS] {
        lab.write("book", &book[..book.len() / 2]);
        lab.run("blotto contest book").status(1).complains("save the sheet of entries as CSV");
    }
}

#[test]
fn formulas_with_no_saved_values_are_said_to_be_that() {
    let lab = Lab::with(&[]);
    let unsaved = |bytes: Vec<u8>| {
        let text = String::from_utf8(bytes).unwrap();
        let (start, end) = (text.find("<c r=\"C4\"").unwrap(), text.find("<c r=\"D4\"").unwrap());
        format!("{}<c r=\"C4\"><f>1-1</f><v></v></c>{}", &text[..start], &text[end..]).into()
    };
    lab.write("book", edited(XLSX, XLSX_ENTRIES, unsaved));
    lab.run("blotto contest book").status(1).complains("that in C4 have no saved values");
}
