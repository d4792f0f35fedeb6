//! Reads a judge's input through one small buffer.

use std::io::{self, Read};

pub struct Scanner<R> {
    source: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R) -> Scanner<R> {
        Scanner { source, buffer: vec![0; 1 << 16], start: 0, end: 0 }
    }

    pub fn number(&mut self) -> io::Result<usize> {
        self.skip_space()?;
        let mut number = 0;
        while let Some(digit @ b'0'..=b'9') = self.peek()? {
            number = number * 10 + usize::from(digit - b'0');
            self.start += 1;
        }
        Ok(number)
    }

    pub fn letters(&mut self, count: usize) -> io::Result<&[u8]> {
        self.skip_space()?;
        while self.end - self.start < count {
            if !self.refill()? {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        self.start += count;
        Ok(&self.buffer[self.start - count..self.start])
    }

    #[inline(always)]
    fn skip_space(&mut self) -> io::Result<()> {
        while self.peek()?.ok_or(io::ErrorKind::UnexpectedEof)? <= b' ' {
            self.start += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(if self.start < self.end || self.refill()? {
            Some(self.buffer[self.start])
        } else {
            None
        })
    }

    /// Says whether there was more to read.
    #[cold]
    fn refill(&mut self) -> io::Result<bool> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        let read = self.source.read(&mut self.buffer[self.end..])?;
        self.end += read;
        Ok(read > 0)
    }
}
