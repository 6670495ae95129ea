//! serde-gff's pull parser and its raw tables. Its serde layer is left out: that has no place for a
//! struct's id, and does not write localized strings.

use std::io::Cursor;

use encoding::{all::ISO_8859_1, DecoderTrap};
use plumbline_adapter::{get, json, Adapter, Answer, Bytes, Double, Float, Value};
use serde_gff::header::Header;
use serde_gff::parser::{Parser, Tag, Token};
use serde_gff::value::SimpleValue;
use serde_gff::{raw, LocString, SubString};

type Tokens<'a> = Parser<Cursor<&'a [u8]>>;

/// The parser is told that text is Latin-1, so each character stands for one byte.
fn text(decoded: &str) -> Bytes {
    Bytes(decoded.chars().map(|c| c as u8).collect())
}

/// The library shows the number only through `Debug`.
fn struct_id(tag: Tag) -> Answer<u32> {
    let shown = format!("{tag:?}");
    Ok(shown.trim_matches(|c: char| !c.is_ascii_digit()).parse()?)
}

fn localized(LocString { str_ref, strings }: LocString) -> Value {
    let substring = |SubString { key, string }| {
        let id: u32 = key.into();
        json!({"id": id, "text": text(&string)})
    };
    json!({
        "strref": str_ref.code() | u32::from(str_ref.is_user()) << 31,
        "strings": strings.into_iter().map(substring).collect::<Value>(),
    })
}

fn simple(value: SimpleValue) -> (&'static str, Value) {
    match value {
        SimpleValue::Byte(n) => ("byte", json!(n)),
        SimpleValue::Char(n) => ("char", json!(n)),
        SimpleValue::Word(n) => ("word", json!(n)),
        SimpleValue::Short(n) => ("short", json!(n)),
        SimpleValue::Dword(n) => ("dword", json!(n)),
        SimpleValue::Int(n) => ("int", json!(n)),
        SimpleValue::Dword64(n) => ("dword64", json!(n.to_string())),
        SimpleValue::Int64(n) => ("int64", json!(n.to_string())),
        SimpleValue::Float(x) => ("float", json!(Float(x))),
        SimpleValue::Double(x) => ("double", json!(Double(x))),
        SimpleValue::String(string) => ("cexostring", json!(text(&string))),
        SimpleValue::ResRef(name) => {
            let name = name.as_string();
            let bytes = name.map_or_else(|not_utf8| not_utf8.into_bytes(), String::into_bytes);
            ("resref", json!(Bytes(bytes)))
        }
        SimpleValue::LocString(string) => ("cexolocstring", localized(string)),
        SimpleValue::Void(bytes) => ("void", json!(Bytes(bytes))),
    }
}

/// The type and value of whatever `first` begins.
fn value(first: Token, tokens: &mut Tokens) -> Answer<(&'static str, Value)> {
    match first {
        Token::Value(index) => Ok(simple(tokens.read_value(index)?)),
        Token::RootBegin { tag, .. }
        | Token::StructBegin { tag, .. }
        | Token::ItemBegin { tag, .. } => {
            let mut object = json!({"id": struct_id(tag)?});
            object["fields"] = fields(tokens)?.into();
            Ok(("struct", object))
        }
        Token::ListBegin(_) => {
            let mut items = Vec::new();
            while let item @ Token::ItemBegin { .. } = tokens.next_token()? {
                items.push(value(item, tokens)?.1);
            }
            Ok(("list", items.into()))
        }
        other => Err(format!("the parser gave {other:?} for a value").into()),
    }
}

fn fields(tokens: &mut Tokens) -> Answer<Vec<Value>> {
    let mut all = Vec::new();
    while let Token::Label(index) = tokens.next_token()? {
        let label = tokens.read_label(index)?;
        let (kind, contents) = value(tokens.next_token()?, tokens)?;
        let mut field = json!({"label": label.as_str()?, "type": kind});
        field["value"] = contents;
        all.push(field);
    }
    Ok(all)
}

fn read(args: &Value) -> Answer<Value> {
    let Bytes(bytes) = get(args, "bytes")?;
    let signature = Header::read(&mut &bytes[..])?.signature;
    let file_type: String = signature.as_ref().iter().copied().map(char::from).collect();
    let mut tokens =
        Parser::with_encoding(Cursor::new(&bytes[..]), ISO_8859_1, DecoderTrap::Strict)?;
    let (_, root) = value(tokens.next_token()?, &mut tokens)?;
    Ok(json!({"type": file_type, "root": root}))
}

fn rewrite(args: &Value) -> Answer<Bytes> {
    let Bytes(bytes) = get(args, "bytes")?;
    let mut written = Vec::new();
    raw::Gff::read(&mut Cursor::new(bytes))?.write(&mut written)?;
    Ok(Bytes(written))
}

fn main() -> std::io::Result<()> {
    Adapter::new("serde-gff 0.3.0")
        .profiles(&["nwn"])
        .on("gff.read", read)
        .on("gff.rewrite", rewrite)
        .serve()
}
